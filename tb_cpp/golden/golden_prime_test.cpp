// The prime curves of golden/ against OpenSSL.
#include "golden/prime_curve.h"
#include "sim/openssl/curve.h"
#include "tb_cpp/support/support.h"

namespace openssl = sim::openssl;
using golden::Int;
using golden::Point;
using golden::PrimeCurve;

namespace {

// A sum on a curve that OpenSSL knows by p, a and b alone.
Point sum_by_openssl(const PrimeCurve& curve, const Point& first, const Point& second) {
  using openssl::to_bignum;
  const auto p = to_bignum(curve.p), a = to_bignum(curve.a), b = to_bignum(curve.b);
  const auto owned =
      openssl::own(EC_GROUP_new_curve_GFp(p.get(), a.get(), b.get(), nullptr), EC_GROUP_free);
  const EC_GROUP* group = owned.get();
  const auto sum = openssl::own(EC_POINT_new(group), EC_POINT_free);
  const auto term = openssl::own(EC_POINT_new(group), EC_POINT_free);

  openssl::require(EC_POINT_set_to_infinity(group, sum.get()) == 1);
  for (const Point& point : {first, second}) {
    if (point.is_infinity()) continue;
    const auto x = to_bignum(point.x), y = to_bignum(point.y);
    openssl::require(
        EC_POINT_set_affine_coordinates(group, term.get(), x.get(), y.get(), nullptr) == 1);
    openssl::require(EC_POINT_add(group, sum.get(), sum.get(), term.get(), nullptr) == 1);
  }
  if (EC_POINT_is_at_infinity(group, sum.get()) == 1) return Point::at_infinity();
  const auto x = to_bignum(0), y = to_bignum(0);
  openssl::require(EC_POINT_get_affine_coordinates(group, sum.get(), x.get(), y.get(), nullptr) ==
                   1);
  return {openssl::to_int(x.get()), openssl::to_int(y.get())};
}

}  // namespace

TEST_CASE("golden's prime curves have OpenSSL's constants") {
  const auto& curve = GENERATE(filter(&openssl::has_curve, from_range(golden::prime_curves())));
  CAPTURE(curve.name);
  const openssl::Curve oracle{curve};
  const auto theirs = oracle.parameters();

  CHECK(curve.p == openssl::to_int(EC_GROUP_get0_field(oracle.group())));
  CHECK(curve.a == theirs.a);
  CHECK(curve.b == theirs.b);
  CHECK(curve.generator == theirs.generator);
  CHECK(curve.order == theirs.order);
  CHECK(curve.cofactor == theirs.cofactor);
}

TEST_CASE("golden's prime curves go by each of their names") {
  CHECK(golden::prime_curves().size() == 13);
  for (const char* name : {"P-256", "secp256r1", "prime256v1"}) {
    CHECK(golden::prime_curve(name).name == "P-256");
  }
  CHECK_THROWS_AS(golden::prime_curve("B-163"), std::out_of_range);
}

TEST_CASE("golden's prime curves multiply and add as OpenSSL does") {
  const auto& curve = GENERATE(filter(&openssl::has_curve, from_range(golden::prime_curves())));
  CAPTURE(curve.name);
  const openssl::Curve oracle{curve};
  const Point& g = curve.generator;
  const Int& n = curve.order;
  const Point p = oracle.multiply(tb::random_below(n), g);

  for (const Int& k : std::vector<Int>{0, 1, 2, n - 1, n, n + 1, tb::random_bits(curve.bits())}) {
    CHECK(curve.multiply(k, p) == oracle.multiply(k, p));
  }
  const std::vector points{Point::at_infinity(), g, curve.negate(g), p};
  for (const Point& first : points) {
    CHECK(curve.contains(first));
    for (const Point& second : points) CHECK(curve.add(first, second) == oracle.add(first, second));
  }
  CHECK_FALSE(curve.contains({g.x, g.y ^ 1}));
  CHECK_FALSE(curve.contains({0, 0}));
  CHECK(curve.in_field(curve.p - 1));
  CHECK_FALSE(curve.in_field(curve.p));
  CHECK_FALSE(curve.in_field(-1));
}

TEST_CASE("every sum on a tiny prime curve is OpenSSL's") {
  // The first has a point of order two; the second has three, and (0, 0) is one of them.
  const auto& [a, b, size] = GENERATE(table<int, int, size_t>({{1, 1, 28}, {22, 0, 24}}));
  const PrimeCurve curve{23, a, b};
  const auto points = curve.points();

  CHECK(points.size() == size);
  for (const Point& first : points) {
    CHECK(curve.multiply(size, first).is_infinity());
    for (const Point& second : points) {
      CHECK(curve.add(first, second) == sum_by_openssl(curve, first, second));
    }
  }
}

TEST_CASE("what is not an elliptic curve over a prime field is refused") {
  const auto& [p, a, b] = GENERATE(table<int, int, int>(
      {{0, 0, 0}, {3, 1, 1}, {21, 1, 1}, {23, 23, 1}, {23, 1, -1}, {23, 0, 0}, {23, 20, 2}}));
  CHECK_THROWS_AS(PrimeCurve(p, a, b), std::invalid_argument);
}
