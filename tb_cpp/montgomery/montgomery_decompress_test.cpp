// Points of prime curves from their x and the lowest bit of their y.
#include "golden/compression.h"
#include "tb_cpp/montgomery/montgomery_support.h"
#include "tb_cpp/support/key_support.h"

using golden::Int;
using golden::PrimeCurve;
using sim::Status;

namespace {

// Returns whether there is such a point.
bool check(sim::Montgomery& engine, const PrimeCurve& curve, const Int& x, bool odd) {
  CAPTURE(curve.p, x, odd);
  auto expected = golden::decompress(curve, x, odd);
  if (expected && expected->y == 0 && odd) expected.reset();
  const auto reply = engine.decompress(curve, x, odd);
  REQUIRE(reply.status == (expected      ? Status::ok
                           : x < curve.p ? Status::not_on_curve
                                         : Status::out_of_range));
  if (expected) REQUIRE(reply.point == *expected);
  return expected.has_value();
}

}  // namespace

TEST_CASE("the Montgomery engine decompresses every x of small curves") {
  auto engine = tb::montgomery_tiny.power_up();
  // 2 divides p - 1 from once to five times. Each curve has points with y = 0.
  for (const int p : {5, 23, 29, 41, 17, 97}) {
    const PrimeCurve curve{p, p - 1, 0};
    size_t found = 0;
    for (int x = 0; x <= p; ++x) {
      for (const bool odd : {false, true}) found += check(engine, curve, x, odd) ? 1 : 0;
    }
    CHECK(found + 1 == curve.points().size());
  }
}

TEST_CASE("the Montgomery engine decompresses points of the named curves") {
  using Row = std::pair<tb::MontgomeryBuild, std::string>;
  const auto [build, name] =
      GENERATE(Row{tb::montgomery_fast, "P-256"}, Row{tb::montgomery_fast, "P-224"},
               Row{tb::montgomery_fast, "P-521"}, Row{tb::montgomery_fast, "secp256k1"},
               Row{tb::montgomery_lean, "P-224"}, Row{tb::montgomery_lean, "brainpoolP256r1"});
  auto engine = build.power_up();
  const PrimeCurve& curve = golden::prime_curve(name);
  const Int x = curve.multiply(tb::random_secret(curve), curve.generator).x;
  for (const bool odd : {false, true}) CHECK(check(engine, curve, x, odd));
  CHECK_FALSE(check(engine, curve, curve.p, false));
  Int off = x;
  while (golden::decompress(curve, off, false)) ++off;
  CHECK_FALSE(check(engine, curve, off, false));
}

TEST_CASE("decompression modulo a number that is no prime ends, and is never wrong") {
  auto engine = tb::montgomery_tiny.power_up();
  PrimeCurve curve{5, 1, 1};
  curve.p = 1729;  // passes Euler's criterion with every base that is prime to it
  int given_up = 0;
  for (int x = 0; x < 12; ++x) {
    const auto reply = engine.decompress(curve, x, false);
    if (reply.status == Status::ok) CHECK(curve.contains(reply.point));
    if (reply.status == Status::bad_modulus) ++given_up;
  }
  CHECK(given_up > 0);
}
