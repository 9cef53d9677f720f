#include "sim/studies/study.h"

#include <algorithm>
#include <ctime>
#include <deque>

#include "sim/openssl/curve.h"

namespace sim::study {

using golden::Int;
using golden::Point;

namespace {

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

// A curve that this OpenSSL lacks by name gets its general arithmetic.
openssl::Owned<EC_GROUP> group_of(const golden::PrimeCurve& curve) {
  using openssl::to_bignum;
  if (openssl::has_curve(curve)) {
    return openssl::own(EC_GROUP_dup(openssl::Curve{curve}.group()), EC_GROUP_free);
  }
  auto group =
      openssl::own(EC_GROUP_new_curve_GFp(to_bignum(curve.p).get(), to_bignum(curve.a).get(),
                                          to_bignum(curve.b).get(), nullptr),
                   EC_GROUP_free);
  const auto g = openssl::own(EC_POINT_new(group.get()), EC_POINT_free);
  openssl::require(
      EC_POINT_set_affine_coordinates(group.get(), g.get(), to_bignum(curve.generator.x).get(),
                                      to_bignum(curve.generator.y).get(), nullptr) == 1 &&
      EC_GROUP_set_generator(group.get(), g.get(), to_bignum(curve.order).get(),
                             to_bignum(curve.cofactor).get()) == 1);
  return group;
}

// OpenSSL's k·G with an affine result. Unlike openssl::Curve::multiply, it keeps allocations and
// changes of type off the clock.
class TimedOpenssl {
 public:
  explicit TimedOpenssl(const golden::PrimeCurve& curve) : group_{group_of(curve)} {}

  Point multiply(const Int& k, double& seconds) {
    const EC_GROUP* group = group_.get();
    const auto scalar = openssl::to_bignum(k);

    const double start = thread_seconds();
    // As the variable point, the generator gets no help from OpenSSL's built-in tables.
    openssl::require(EC_POINT_mul(group, product_.get(), nullptr, EC_GROUP_get0_generator(group),
                                  scalar.get(), context_.get()) == 1);
    openssl::require(EC_POINT_get_affine_coordinates(group, product_.get(), x_.get(), y_.get(),
                                                     context_.get()) == 1);
    seconds += thread_seconds() - start;
    return {openssl::to_int(x_.get()), openssl::to_int(y_.get())};
  }

 private:
  openssl::Owned<EC_GROUP> group_;
  openssl::Owned<BN_CTX> context_ = openssl::own(BN_CTX_new(), BN_CTX_free);
  openssl::Owned<EC_POINT> product_ = openssl::own(EC_POINT_new(group_.get()), EC_POINT_free);
  openssl::Owned<BIGNUM> x_ = openssl::to_bignum(0), y_ = openssl::to_bignum(0);
};

}  // namespace

Int Scalars::next() {
  // The 64 spare bits leave no bias that an experiment could see.
  Int random;
  for (int bits = 0; bits < golden::bit_length(n_) + 64; bits += 32) {
    random = (random << 32) + static_cast<uint32_t>(generator_());
  }
  return n_ - 1 - random % (n_ / 2);
}

const Result& Comparison::best() const {
  return *std::min_element(results.begin(), results.end(),
                           [](const Result& a, const Result& b) { return a.seconds < b.seconds; });
}

Comparison compare(const golden::PrimeCurve& curve, const Plan& plan,
                   const std::function<void()>& step) {
  Comparison comparison;
  std::deque<golden::study::Multiplier> multipliers;  // a deque never moves its elements
  for (const auto coordinates : golden::study::all_coordinates) {
    for (const auto method : golden::study::all_methods) {
      comparison.results.push_back({{coordinates, method, plan.width, plan.formulas}});
      multipliers.emplace_back(curve, comparison.results.back().algorithm);
    }
  }

  TimedOpenssl oracle{curve};
  Scalars scalars{curve.order, plan.seed};
  for (unsigned round = 0; round < plan.count; ++round) {
    const Int k = scalars.next();
    const Point expected = oracle.multiply(k, comparison.openssl_seconds);
    for (size_t turn = 0; turn < multipliers.size(); ++turn) {
      // Whoever follows OpenSSL finds the caches cold, so that place goes round.
      const size_t index = (round + turn) % multipliers.size();
      Result& result = comparison.results[index];
      const double start = thread_seconds();
      const Point product = multipliers[index].multiply(k, curve.generator);
      result.seconds += thread_seconds() - start;
      result.counts = multipliers[index].counts();
      if (product != expected) ++result.mismatches;
    }
    step();
  }
  return comparison;
}

}  // namespace sim::study
