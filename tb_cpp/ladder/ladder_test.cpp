// The ladder's answers, against golden.
#include "sim/engines/ladder.h"

#include <set>

#include "tb_cpp/ladder/ladder_support.h"

using golden::Int;
using golden::Point;
using sim::Profile;
using sim::Status;

TEST_CASE("the ladder is right for the scalars at the edges, in equal time") {
  const auto build = GENERATE(from_range(tb::ladder_builds()));
  CAPTURE(build.curve->name, name(build.profile));
  const auto& curve = *build.curve;
  const Point& g = curve.generator;
  const Int ones = golden::power_of_two(curve.bits()) - 1;
  sim::Ladder ladder{curve, build.profile};

  const std::vector<std::pair<Int, Point>> cases{
      {0, Point::at_infinity()},
      {ones, curve.multiply(ones, g)},
      {1, g},  // straight after a full-length scalar
      {2, curve.add(g, g)},
      {curve.order - 1, curve.negate(g)},
      {curve.order, Point::at_infinity()},
      {curve.order + 1, g},
  };
  for (const auto& row : cases) {
    CAPTURE(row.first);
    const auto reply = ladder.multiply(row.first, g);
    CHECK(reply.status == Status::ok);
    CHECK(reply.point == row.second);
    CHECK(reply.cycles == build.cycles);
  }
}

TEST_CASE("the ladder is right for random points and outside the subgroup, in equal time") {
  const auto build = GENERATE(from_range(tb::ladder_builds()));
  CAPTURE(build.curve->name, name(build.profile));
  const auto& curve = *build.curve;
  const Point t = curve.point_of_order_two();
  const Int k = tb::random_bits(curve.bits());
  sim::Ladder ladder{curve, build.profile};

  const auto check = [&](const Int& scalar, const Point& p, const Point& expected) {
    CAPTURE(scalar, p);
    const auto reply = ladder.multiply(scalar, p);
    CHECK(reply.status == Status::ok);
    CHECK(reply.point == expected);
    CHECK(reply.cycles == build.cycles);
  };
  const Point p = curve.multiply(tb::random_bits(32), curve.generator);
  const Point outside = curve.add(curve.generator, t);
  check(k, p, curve.multiply(k, p));
  check(k | 1, t, t);  // x = 0, straight after a full-length coordinate
  check(k & ~Int{1}, t, Point::at_infinity());
  check(k | 1, outside, curve.multiply(k | 1, outside));
  check(curve.order, outside, t);
}

TEST_CASE("the ladder refuses bad operands in the usual time, shows nothing, and carries on") {
  const auto build = GENERATE(from_range(tb::ladder_builds()));
  CAPTURE(build.curve->name, name(build.profile));
  const auto& curve = *build.curve;
  const Point& g = curve.generator;
  const Int wide = golden::power_of_two(curve.bits());
  sim::Ladder ladder{curve, build.profile};

  const auto check = [&](const Int& k, const Point& p, Status expected) {
    CAPTURE(k, p);
    const auto reply = ladder.multiply(k, p);
    CHECK(reply.status == expected);
    CHECK(reply.point == Point{0, 0});
    CHECK(reply.cycles == build.cycles);
  };
  check(5, {g.x, g.y ^ 1}, Status::not_on_curve);
  check(0, {0, 0}, Status::not_on_curve);
  check(5, {g.x + wide, g.y}, Status::out_of_range);
  check(5, {g.x, g.y + wide}, Status::out_of_range);
  check(wide, g, Status::out_of_range);
  CHECK(ladder.multiply(wide << 64, g).status == Status::out_of_range);
  CHECK(ladder.multiply(1, g).point == g);
}

TEST_CASE("the curve is an input of the ladder") {
  const Profile profile = GENERATE(Profile::paper, Profile::fast, Profile::lean);
  const auto &b163 = golden::binary_curve("B-163"), &k163 = golden::binary_curve("K-163");
  sim::Ladder ladder{b163, profile};

  for (const auto* curve : {&b163, &k163, &b163}) {
    const Int k = tb::random_bits(163);
    ladder.set_curve(*curve);
    CHECK(ladder.multiply(k, curve->generator).point == curve->multiply(k, curve->generator));
  }
  CHECK(ladder.multiply(1, k163.generator).status == Status::not_on_curve);

  const auto status_with = [&](const Int& a, const Int& b) {
    golden::BinaryCurve other = b163;
    other.a = a;
    other.b = b;
    ladder.set_curve(other);
    return ladder.multiply(1, {0, 0}).status;
  };
  CHECK(status_with(1, 0) == Status::bad_input);  // (0, 0) is on this singular curve
  CHECK(status_with(golden::power_of_two(163), 1) == Status::out_of_range);
  CHECK(status_with(1, golden::power_of_two(191)) == Status::out_of_range);
}

TEST_CASE("on a small curve the ladder is right for every pair of coordinates and every scalar") {
  const Profile profile = GENERATE(Profile::paper, Profile::fast, Profile::lean);
  const auto curve = tb::small_curve(tb::random_bits(7), tb::random_int(1, 127));
  CAPTURE(curve.a, curve.b, name(profile));
  sim::Ladder ladder{curve, profile};
  std::set<uint64_t> cycles;

  for (int xy = 0; xy < 128 * 128; ++xy) {
    const Point p{xy / 128, xy % 128};
    CAPTURE(p);
    if (!curve.contains(p)) {
      REQUIRE(ladder.multiply(3, p).status == Status::not_on_curve);
      continue;
    }
    Point multiple = Point::at_infinity();
    for (int k = 0; k < 128; ++k, multiple = curve.add(multiple, p)) {
      const auto reply = ladder.multiply(k, p);
      REQUIRE(reply.status == Status::ok);
      REQUIRE(reply.point == multiple);
      cycles.insert(reply.cycles.value());
    }
  }
  CHECK(cycles.size() == 1);
}
