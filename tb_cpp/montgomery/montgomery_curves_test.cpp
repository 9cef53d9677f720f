// pk_montgomery's point multiplications, against the reference.
#include "tb_cpp/montgomery/montgomery_support.h"
#include "tb_cpp/support/key_support.h"

using golden::Int;
using golden::Point;
using golden::PrimeCurve;
using sim::Montgomery;
using sim::Status;
using tb::random_point;
using Slot = Montgomery::Slot;

namespace {

Point point_of(const sim::PointReply& reply) {
  REQUIRE(reply.status == Status::ok);
  return reply.point;
}

Point sum_of(const PrimeCurve& curve, const Int& k, const Point& p, const Int& l, const Point& q) {
  return curve.add(curve.multiply(k, p), curve.multiply(l, q));
}

std::vector<Point> finite_points(const PrimeCurve& curve) {
  const auto points = curve.points();
  return {points.begin() + 1, points.end()};
}

// k·(x, y) with lengths of one byte, and no check on the host.
Montgomery::Response multiply_bytes(Montgomery& engine, int p, int a, int b, int k, int x, int y) {
  return engine.run({Montgomery::Operation::point_multiply,
                     1,
                     1,
                     0,
                     {{Slot::modulus, p, 1},
                      {Slot::curve_a, a, 1},
                      {Slot::curve_b, b, 1},
                      {Slot::k, k, 1},
                      {Slot::x, x, 1},
                      {Slot::y, y, 1}}});
}

}  // namespace

TEST_CASE("a tiny array multiplies every point of a tiny curve by every scalar") {
  auto engine = tb::montgomery_tiny.power_up();
  const PrimeCurve curve{17, 2, 2};  // of order 19, with points at x = 0
  REQUIRE(curve.points().size() == 19);
  engine.multiply(curve, 1, finite_points(curve)[0]);  // the first prepares the curve
  const auto cycles = engine.multiply(curve, 1, finite_points(curve)[0]).cycles;
  for (const Point& p : finite_points(curve)) {
    for (Int k = 0; k < 32; ++k) {
      CAPTURE(p, k);
      const auto reply = engine.multiply(curve, k, p);
      REQUIRE(point_of(reply) == curve.multiply(k, p));
      REQUIRE(reply.cycles == cycles);
    }
  }
}

TEST_CASE("a tiny array adds multiples of every pair of points of a tiny curve") {
  auto engine = tb::montgomery_tiny.power_up();
  const PrimeCurve curve{7, 0, 2};  // Z3 x Z3, so that sums keep running into infinity
  REQUIRE(curve.points().size() == 9);
  for (const Point& p : finite_points(curve)) {
    for (const Point& q : finite_points(curve)) {
      for (const auto& [k, l] : {std::pair{1, 1}, {tb::random_int(0, 7), tb::random_int(0, 7)}}) {
        REQUIRE(point_of(engine.double_multiply(curve, k, p, l, q)) == sum_of(curve, k, p, l, q));
      }
    }
  }
}

TEST_CASE("on a curve of even order the Montgomery engine is right or refuses") {
  auto engine = tb::montgomery_tiny.power_up();
  const PrimeCurve curve{11, 1, 0};
  REQUIRE(curve.points().size() == 12);
  int refused = 0;
  for (const Point& p : finite_points(curve)) {
    const bool odd_order = curve.multiply(3, p).is_infinity();
    for (Int k = 0; k < 13; ++k) {
      const auto reply = engine.multiply(curve, k, p);
      if (!odd_order && reply.status == Status::unsupported) {
        ++refused;
      } else {
        REQUIRE(point_of(reply) == curve.multiply(k, p));
      }
    }
  }
  CHECK(refused > 0);
}

TEST_CASE("the Montgomery engine multiplies on every named prime curve") {
  auto fast = tb::montgomery_fast.power_up();
  for (const auto& curve : golden::prime_curves()) {
    CAPTURE(curve.name);
    const Int k = tb::random_bits(curve.bits()), l = tb::random_bits(curve.bits());
    const Point p = random_point(curve), q = random_point(curve);
    CHECK(point_of(fast.double_multiply(curve, k, p, l, q)) == sum_of(curve, k, p, l, q));
  }
  auto lean = tb::montgomery_lean.power_up();
  for (const auto* name : {"P-256", "P-521"}) {
    const auto& curve = golden::prime_curve(name);
    const Int k = tb::random_bits(curve.bits());
    CHECK(point_of(lean.multiply(curve, k, curve.generator)) == curve.multiply(k, curve.generator));
  }
}

TEST_CASE("edge scalars give the right points on a prime curve, in equal cycles") {
  auto engine = GENERATE(tb::montgomery_fast, tb::montgomery_lean).power_up();
  const auto& curve = golden::prime_curve("brainpoolP160r1");
  const Int& n = curve.order;
  const Point& g = curve.generator;
  engine.prepare(curve);
  const auto cycles = engine.multiply(curve, tb::random_bits(160), random_point(curve)).cycles;
  for (const Int& k : std::vector<Int>{golden::power_of_two(160) - 1, 0, 1, 2, n - 1, n, n + 1}) {
    const auto reply = engine.multiply(curve, k, g);
    CHECK(point_of(reply) == curve.multiply(k, g));
    CHECK(reply.cycles == cycles);
  }
}

TEST_CASE("equal, opposite and absent terms give the right sums on a prime curve") {
  auto engine = GENERATE(tb::montgomery_fast, tb::montgomery_lean).power_up();
  const auto& curve = golden::prime_curve("brainpoolP160r1");
  const Point &g = curve.generator, q = random_point(curve);
  const Int k = tb::random_below(curve.order), l = tb::random_below(curve.order);
  const auto sum = [&](const Int& first, const Int& second, const Point& point) {
    return point_of(engine.double_multiply(curve, first, g, second, point));
  };
  CHECK(sum(3, 5, g) == curve.multiply(8, g));
  CHECK(sum(7, 7, g) == curve.multiply(14, g));
  CHECK(sum(7, 7, curve.negate(g)).is_infinity());
  CHECK(sum(0, l, q) == curve.multiply(l, q));
  CHECK(sum(k, 0, q) == curve.multiply(k, g));
  for (const Point& near : {curve.add(g, g), curve.negate(curve.add(g, g))}) {
    CHECK(sum(k, l, near) == sum_of(curve, k, g, l, near));
  }
}

TEST_CASE("the Montgomery engine refuses a bad point quickly") {
  auto engine = GENERATE(tb::montgomery_fast, tb::montgomery_lean).power_up();
  const auto& curve = golden::prime_curve("P-521");
  const Point& g = curve.generator;
  const Int too_wide = golden::power_of_two(521);
  for (const auto& [point, status] :
       std::vector<std::pair<Point, Status>>{{{g.x, g.y + 1}, Status::not_on_curve},
                                             {{0, 0}, Status::not_on_curve},
                                             {{g.x + too_wide, g.y}, Status::out_of_range},
                                             {{g.x, g.y + curve.p}, Status::out_of_range},
                                             {{curve.p, g.y}, Status::out_of_range}}) {
    const auto reply = engine.multiply(curve, 1, point);
    CHECK(reply.status == status);
    CHECK(*reply.cycles < 10'000);
    CHECK(engine.double_multiply(curve, 1, point, 1, g).status == status);
    CHECK(engine.double_multiply(curve, 1, g, 1, point).status == status);
  }
  CHECK(engine.multiply(curve, too_wide, g).status == Status::out_of_range);
  CHECK(engine.double_multiply(curve, 1, g, too_wide, g).status == Status::out_of_range);

  const Int long_p = golden::power_of_two(528) + 1;
  const auto too_long =
      engine.run({Montgomery::Operation::point_multiply, 67, 1, 0, {{Slot::modulus, long_p, 67}}});
  CHECK(too_long.status == Status::unsupported);
}

TEST_CASE("the Montgomery engine refuses a bad curve") {
  auto engine = tb::montgomery_tiny.power_up();
  CHECK(multiply_bytes(engine, 16, 2, 2, 2, 5, 1).status == Status::bad_modulus);
  CHECK(multiply_bytes(engine, 3, 1, 1, 2, 0, 1).status == Status::bad_modulus);
  CHECK(multiply_bytes(engine, 11 * 23, 1, 1, 2, 0, 1).status == Status::bad_modulus);
  CHECK(multiply_bytes(engine, 17, 19, 2, 2, 5, 1).status == Status::out_of_range);
  CHECK(multiply_bytes(engine, 17, 2, 19, 2, 5, 1).status == Status::out_of_range);
  CHECK(multiply_bytes(engine, 17, 14, 2, 2, 2, 2).status == Status::bad_input);  // singular
  CHECK(multiply_bytes(engine, 17, 2, 2, 2, 5, 1).result == 6);
}

TEST_CASE("prime curves keep within their budgets, between RSA operations") {
  auto engine = tb::montgomery_fast.power_up();
  const auto &p256 = golden::prime_curve("P-256"), &p384 = golden::prime_curve("P-384");
  for (const auto& [curve, budget] : {std::pair{&p384, 400'000U}, {&p256, 80'000U}}) {
    const Int m = golden::power_of_two(2048) - 1;
    CHECK(tb::value_of(engine.public_power(2, 2049, m)) == 2);
    const Int k = tb::random_bits(curve->bits());
    const auto reply = engine.multiply(*curve, k, curve->generator);
    CHECK(point_of(reply) == curve->multiply(k, curve->generator));
    CHECK(*reply.cycles <= budget);
  }
  const auto reply = engine.double_multiply(p256, 1, p256.generator, 2, p256.generator);
  CHECK(point_of(reply) == p256.multiply(3, p256.generator));
  CHECK(*reply.cycles <= 200'000);
}
