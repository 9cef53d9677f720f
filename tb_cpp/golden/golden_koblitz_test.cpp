// Z[τ] and its expansions, against the paper, their definitions and the curves themselves.
#include <algorithm>

#include "golden/binary_curve.h"
#include "golden/joint_expansion.h"
#include "sim/openssl/oracle.h"
#include "tb_cpp/support/support.h"
#include "ucode/koblitz/jtdfe_table.h"

using golden::Int;
using golden::JointExpansion;
using golden::Kleinian;
using golden::KleinianPair;
using golden::Point;
using golden::ZTau;

namespace {

std::string spell(const golden::TauDigits& digits) {
  std::string text;
  for (const int digit : digits) text.insert(0, std::to_string(digit));
  return text;
}

KleinianPair random_pair(const ZTau& ring) {
  return {ring.lazy_reduce(tb::random_bits(163), 163), ring.lazy_reduce(tb::random_bits(163), 163)};
}

std::vector<Kleinian> up_to_norm(const ZTau& ring, int norm) {
  std::vector<Kleinian> all;
  for (int r0 = -norm; r0 <= norm; ++r0) {
    for (int r1 = -norm; r1 <= norm; ++r1) {
      if (ring.norm({r0, r1}) <= norm) all.push_back({r0, r1});
    }
  }
  return all;
}

}  // namespace

TEST_CASE("JTDFE reproduces the paper's Example 1") {
  const ZTau ring{1};
  const KleinianPair pair{{{-5, -18}, {-21, 5}}};
  CHECK(spell(ring.unsigned_expansion(pair[0])) == "1101011011");
  CHECK(spell(ring.unsigned_expansion(pair[1])) == "111011001");

  // τ⁸(P + Q) + τ⁶(τ−1)²(P − Q) − τQ − (τ−1)⁴(P + Q)
  const JointExpansion published{{1, 1, 8, 0}, {1, -1, 6, 2}, {0, -1, 1, 0}, {-1, -1, 0, 4}};
  const auto terms = golden::Jtdfe{ring, 5, 4}.expand(pair);
  CHECK(std::is_permutation(terms.begin(), terms.end(), published.begin(), published.end()));
  CHECK(evaluate(ring, published) == pair);
}

TEST_CASE("a lazily reduced scalar acts on a Koblitz curve as the scalar does") {
  const auto& curve = golden::binary_curve(GENERATE("K-163", "K-233", "K-283"));
  const ZTau ring{static_cast<int>(curve.a.get_si())};
  const Int k = tb::random_bits(curve.bits()) | 1;
  // Outside the subgroup, where reduction modulo (τ^m − 1)/(τ − 1) would be wrong.
  const Point p = curve.add(curve.generator, curve.point_of_order_two());

  const auto digits = ring.unsigned_expansion(ring.lazy_reduce(k, curve.bits()));
  Point sum = Point::at_infinity();
  for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit) {
    sum = {curve.field.square(sum.x), curve.field.square(sum.y), sum.infinity};
    if (*digit != 0) sum = curve.add(sum, p);
  }

  const Point expected = sim::Oracle{curve}.multiply(k, curve.generator);
  CHECK(sum == curve.add(expected, curve.point_of_order_two()));
}

// With c = 1/(√2 − 1), m digits of magnitude at most 1 sum to less than c·2^(m/2). So for k < 2^m
// the quotient d of lazy reduction is below 2^(m/2) + c, and what remains of d + b after m digits
// is below 1 + c·2^(−m/2) + c, or + 2c for τJSF, whose digits differ from b's by up to 2.
// For m ≥ 7 those remainders have norms of at most 13 and 36. This tries them all.
TEST_CASE("no expansion of a reduced scalar has more than m + 8 digits") {
  const ZTau ring{GENERATE(0, 1)};
  for (const auto& rest : up_to_norm(ring, 13)) CHECK(ring.unsigned_expansion(rest).size() <= 8);

  const auto rests = up_to_norm(ring, 36);
  int highest_a = 0;
  for (const auto& p_rest : rests) {
    for (const auto& q_rest : rests) {
      for (const auto& term : tjsf(ring, {p_rest, q_rest})) highest_a = std::max(highest_a, term.a);
    }
  }
  CHECK(highest_a < 8);
}

TEST_CASE("τJSF evaluates to its scalars, and half of its columns are zero") {
  const ZTau ring{GENERATE(0, 1)};
  constexpr int samples = 100;
  double total = 0;
  for (int i = 0; i < samples; ++i) {
    const auto pair = random_pair(ring);
    const auto terms = tjsf(ring, pair);
    CHECK(evaluate(ring, terms) == pair);
    for (size_t j = 2; j < terms.size(); ++j) {
      REQUIRE(terms[j].a - terms[j - 2].a > 2);  // of any three columns, one is zero
    }
    total += static_cast<double>(terms.size());
  }
  CHECK(std::abs(total / samples - 82) < 2);
}

TEST_CASE("JTDFE evaluates to its scalars for any window and largest b") {
  const ZTau ring{GENERATE(0, 1)};
  const int window = GENERATE(1, 3, 5, 7);
  const int max_b = GENERATE(0, 2, 5);
  CAPTURE(ring.mu(), window, max_b);
  golden::Jtdfe jtdfe{ring, window, max_b};

  const auto pair = random_pair(ring);
  const auto terms = jtdfe.expand(pair);
  CHECK(evaluate(ring, terms) == pair);
  CHECK(std::all_of(terms.begin(), terms.end(), [&](const auto& term) { return term.b <= max_b; }));
  CHECK(jtdfe.expand({}).empty());
}

TEST_CASE("the hardware's table has the reference's values and lengths") {
  const ZTau ring{GENERATE(0, 1)};
  golden::Jtdfe reference{ring, 5, 4};
  const auto table = ucode::koblitz::search_table({ring.mu(), 5, 4});

  REQUIRE(table.size() == 1024);
  for (unsigned index = 0; index < table.size(); ++index) {
    JointExpansion terms;
    for (const auto& term : table[index]) terms.push_back({term.p, term.q, term.a, term.b});
    const auto& expected = reference.block(index % 32, index / 32);
    CAPTURE(ring.mu(), index);
    REQUIRE(terms.size() == expected.size());
    REQUIRE(evaluate(ring, terms) == evaluate(ring, expected));
  }
  if (ring.mu() == 1) {
    CHECK(ucode::koblitz::weight_histogram(table) == std::vector<size_t>{1, 70, 717, 236});
  }
}

TEST_CASE("the Koblitz reference and the table search refuse what they cannot do") {
  const ZTau ring{1};
  CHECK_THROWS_AS(ZTau{2}, std::invalid_argument);
  CHECK_THROWS_AS(ring.divide_by_tau({1, 0}), std::invalid_argument);
  CHECK_THROWS_AS((golden::Jtdfe{ring, 0, 4}), std::invalid_argument);
  CHECK_THROWS_AS((golden::Jtdfe{ring, 5, 4}.block(32, 0)), std::invalid_argument);
  CHECK_THROWS_AS(ucode::koblitz::search_table({0, 5, 4}), std::invalid_argument);
  CHECK_THROWS_AS(ucode::koblitz::search_table({1, 5, 4, 3}), std::invalid_argument);
}
