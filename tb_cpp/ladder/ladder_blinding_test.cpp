// The answers and cycles of pk_ladder_blinded, against golden.
#include "sim/engines/ladder.h"
#include "sim/model/handshake.h"
#include "tb_cpp/ladder/ladder_support.h"

using golden::Int;
using golden::Point;
using sim::Profile;
using sim::Status;

namespace {

constexpr int small_long_bits = 24;

struct SmallBuild {
  std::string model;
  uint64_t plain_cycles, blinded_cycles;
};

std::vector<SmallBuild> small_builds() {
  return {{"ladder_blinded_fast_7", 33, 67}, {"ladder_blinded_lean_7", 76, 178}};
}

golden::BinaryCurve random_small_curve() {
  return tb::small_curve(tb::random_bits(7), tb::random_int(1, 127));
}

Point random_small_point(const golden::BinaryCurve& curve) {
  for (;;) {
    Point p{tb::random_bits(7), tb::random_bits(7)};
    if (curve.contains(p)) return p;
  }
}

// O, P, 2P and so on, up to P's order.
std::vector<Point> multiples(const golden::BinaryCurve& curve, const Point& p) {
  std::vector<Point> all{Point::at_infinity()};
  for (Point q = p; !q.infinity; q = curve.add(q, p)) all.push_back(q);
  return all;
}

void require_reply(const sim::PointReply& reply, Status status, const Point& p, uint64_t cycles) {
  REQUIRE(reply.status == status);
  REQUIRE(reply.point == p);
  REQUIRE(reply.cycles == cycles);
}

}  // namespace

TEST_CASE("the blinded ladder gives k*P for k + r*n on the NIST curves, in equal time") {
  const auto build = GENERATE(filter([](const auto& one) { return one.profile != Profile::paper; },
                                     from_range(tb::ladder_builds())));
  CAPTURE(build.curve->name, name(build.profile));
  const auto& curve = *build.curve;
  const Point& g = curve.generator;
  const Int& n = curve.order;
  const Int most_r = golden::power_of_two(sim::Ladder::long_bits(curve.bits())) / n - 1;
  sim::Ladder ladder{curve, build.profile};

  const auto check = [&](const Int& k, const Int& r, const Int& random, const Point& expected) {
    CAPTURE(k, r, random);
    require_reply(ladder.multiply_blinded(k + r * n, random, g), Status::ok, expected,
                  build.blinded_cycles);
  };
  const int width = ladder.model()["req_random"].width();
  const Int k = tb::random_below(n);
  check(k, most_r, tb::random_bits(width), curve.multiply(k, g));  // the top bit is set
  if (curve.bits() > 283) return;                                  // these simulate slowly

  check(0, tb::random_below(most_r), tb::random_bits(width), Point::at_infinity());
  require_reply(ladder.multiply(1, g), Status::ok, g, build.cycles);
  check(n - 1, tb::random_below(most_r), golden::power_of_two(curve.bits()), curve.negate(g));
}

TEST_CASE("on small curves the blinded ladder is right for every lambda, in equal time") {
  const auto build = GENERATE(from_range(small_builds()));
  sim::Ladder ladder{build.model, random_small_curve(), {}};
  const std::vector<int> edges{0, 1, 1 << (small_long_bits - 1), (1 << small_long_bits) - 1};

  for (int round = 0; round < 24; ++round) {
    const auto curve = random_small_curve();
    ladder.set_curve(curve);
    for (const Point& p : {curve.point_of_order_two(), random_small_point(curve),
                           random_small_point(curve), random_small_point(curve)}) {
      const auto expected = multiples(curve, p);
      for (int lambda = 0; lambda < 128; ++lambda) {
        const int k = tb::random_int(0, 7) == 0 ? edges[tb::random_int(0, 3)]
                                                : tb::random_int(0, edges.back());
        CAPTURE(build.model, curve.a, curve.b, p, k, lambda);
        require_reply(ladder.multiply_blinded(k, lambda, p), Status::ok,
                      expected[k % expected.size()], build.blinded_cycles);
      }
    }
  }
}

TEST_CASE("blinded and plain requests take turns, and each ignores what is not its own") {
  const auto build = GENERATE(from_range(small_builds()));
  const auto curve = random_small_curve();
  sim::Ladder ladder{build.model, curve, {}};
  sim::Model& model = ladder.model();
  const auto scramble = [&] {
    for (const char* port : {"req_k", "req_blind", "req_random", "req_long_k"}) {
      model[port].set(tb::random_bits(model[port].width()));
    }
  };

  for (int round = 0; round < 400; ++round) {
    const bool blind = tb::random_int(0, 1) == 1;
    const Point p = random_small_point(curve);
    const Int k = tb::random_bits(blind ? small_long_bits : 7);
    CAPTURE(build.model, curve.a, curve.b, round, blind, p, k);
    if (round % 4 == 0) {  // a request that a reset cuts short
      ladder.request_blinded(tb::random_bits(32), tb::random_bits(32), p);
      for (int i = tb::random_int(0, static_cast<int>(build.blinded_cycles)); i > 0; --i) {
        model.tick();
      }
      model.reset();
    }
    scramble();
    if (blind) {
      const Int lambda = round % 3 == 0 ? 0 : tb::random_bits(7);
      ladder.request_blinded(tb::random_bits(8) << small_long_bits | k,
                             tb::random_bits(25) << 7 | lambda, p);
    } else {
      ladder.request(k, p);
    }
    scramble();
    REQUIRE(ladder.wait() == (blind ? build.blinded_cycles : build.plain_cycles));
    REQUIRE(ladder.response().status == Status::ok);
    REQUIRE(ladder.response().point == curve.multiply(k, p));
    sim::accept_response(model);
  }
}

TEST_CASE("a plain request takes the cycles of pk_ladder") {
  const auto curve = random_small_curve();
  const Point p = random_small_point(curve);
  CHECK(sim::Ladder{curve, Profile::fast}.multiply(5, p).cycles == small_builds()[0].plain_cycles);
  CHECK(sim::Ladder{curve, Profile::lean}.multiply(5, p).cycles == small_builds()[1].plain_cycles);
}

TEST_CASE("the blinded ladder refuses bad operands in the usual time, and shows nothing") {
  const auto build = GENERATE(from_range(small_builds()));
  const auto curve = random_small_curve();
  const Point p = random_small_point(curve);
  Point off = p;
  while (curve.contains(off)) off.y = tb::random_bits(7);
  sim::Ladder ladder{build.model, curve, {}};

  const auto check = [&](const Int& a, const Int& b, const Point& point, Status expected) {
    CAPTURE(build.model, a, b, point);
    golden::BinaryCurve other = curve;
    other.a = a;
    other.b = b;
    ladder.set_curve(other);
    require_reply(ladder.multiply_blinded(tb::random_bits(32), tb::random_bits(32), point),
                  expected, {0, 0}, build.blinded_cycles);
  };
  check(curve.a, curve.b, off, Status::not_on_curve);
  check(curve.a, 0, {0, 0}, Status::bad_input);
  check(curve.a, curve.b, {p.x + 128, p.y}, Status::out_of_range);
  check(curve.a, curve.b, {p.x, p.y + 128}, Status::out_of_range);
  check(curve.a + 128, curve.b, p, Status::out_of_range);
  check(curve.a, 128, p, Status::out_of_range);

  ladder.set_curve(curve);
  require_reply(ladder.multiply(128, p), Status::out_of_range, {0, 0}, build.plain_cycles);
  require_reply(ladder.multiply_blinded(1, 2, p), Status::ok, p, build.blinded_cycles);
}

TEST_CASE("a ladder that cannot blind answers unsupported, and carries on") {
  const bool paper = GENERATE(true, false);
  const auto curve = paper ? golden::binary_curve("B-163") : random_small_curve();
  const Point p = paper ? curve.generator : random_small_point(curve);
  sim::Ladder ladder{paper ? "ladder_paper_163" : "ladder_blinding_off_7", curve, {}};
  const uint64_t cycles = paper ? 1086 : small_builds()[0].plain_cycles;
  const Point wide{p.x + golden::power_of_two(curve.bits()), p.y};

  for (const Point& point : {p, wide, Point{0, 0}}) {
    CAPTURE(paper, point);
    require_reply(ladder.multiply_blinded(3, 5, point), Status::unsupported, {0, 0}, cycles);
    require_reply(ladder.multiply(1, p), Status::ok, p, cycles);
  }
}
