// pk_point_adder against the reference.
#include "sim/engines/point_adder.h"

#include "golden/binary_curve.h"
#include "sim/backend.h"
#include "sim/model/handshake.h"
#include "tb_cpp/ladder/ladder_support.h"

using golden::BinaryCurve;
using golden::Int;
using golden::Point;

namespace {

// The pins of a point at infinity carry noise, and so do all once the request is accepted. The
// response has to wait before it is taken.
class Adder {
 public:
  explicit Adder(int m) : m_{m}, adder_{m} {}

  void request(const Int& a, const Point& p, const Point& q) {
    adder_.request(a, disguised(p), disguised(q));
    for (const char* pin : {"req_x1", "req_y1", "req_x2", "req_y2", "req_a"}) {
      model()[pin].set(tb::random_bits(m_));
    }
  }

  Point add(const Int& a, const Point& p, const Point& q) {
    request(a, p, q);
    cycles = sim::await_response(model(), 4 * m_ + 8);
    model().tick();
    return adder_.finish().point;
  }

  sim::Model& model() { return adder_.model(); }

  uint64_t cycles = 0;

 private:
  Point disguised(const Point& p) const {
    return p.is_infinity() ? Point{tb::random_bits(m_), tb::random_bits(m_), true} : p;
  }

  int m_;
  sim::PointAdder adder_;
};

std::vector<Point> all_points(const BinaryCurve& curve) {
  std::vector<Point> points{Point::at_infinity()};
  for (int x = 0; x < 128; ++x) {
    for (int y = 0; y < 128; ++y) {
      if (curve.contains({x, y})) points.push_back({x, y});
    }
  }
  return points;
}

}  // namespace

TEST_CASE("the point adder adds every pair of points of a small curve") {
  const auto curve = tb::small_curve(tb::random_bits(7), tb::random_int(1, 127));
  const auto points = all_points(curve);
  Adder adder{7};
  for (const auto& p : points) {
    for (const auto& q : points) {
      CAPTURE(curve.a, curve.b, p, q);
      REQUIRE(adder.add(curve.a, p, q) == curve.add(p, q));
    }
  }
}

TEST_CASE("the point adder is right in every case on the NIST curves") {
  for (const auto& curve : golden::binary_curves()) {
    const Point p = curve.multiply(tb::random_bits(32), curve.generator);
    const Point t = curve.point_of_order_two();
    const std::vector<Point> points{curve.generator,     p, curve.negate(p), t, curve.add(p, t),
                                    Point::at_infinity()};
    Adder adder{curve.bits()};
    for (const auto& first : points) {
      for (const auto& second : points) {
        CAPTURE(curve.name, first, second);
        CHECK(adder.add(curve.a, first, second) == curve.add(first, second));
      }
    }
    adder.add(curve.a, t, p);
    CHECK(adder.cycles == 4U * curve.bits() + 7);
    adder.add(curve.a, p, p);
    CHECK(adder.cycles == 4U * curve.bits() + 9);
  }
}

TEST_CASE("the point adder finishes on points of no curve, and recovers from a reset") {
  const auto curve = tb::small_curve(1, 1);
  const auto points = all_points(curve);
  const Point& p = points.back();
  Adder adder{7};
  const auto noise = [] { return Point{tb::random_bits(2), tb::random_bits(2)}; };
  for (int cycle = 0; cycle < 100; ++cycle) {
    adder.add(tb::random_bits(7), noise(), noise());
    CHECK(adder.cycles <= 4 * 7 + 9);

    adder.request(curve.a, p, p);
    for (int i = 0; i < cycle; ++i) adder.model().tick();
    adder.model().reset();
    CHECK_FALSE(adder.model()["rsp_valid"].high());
    CHECK(adder.add(curve.a, p, points[2]) == curve.add(p, points[2]));
  }
}

TEST_CASE("the ladder and the adder give k·P + l·Q on the B curves") {
  const auto& curve = golden::binary_curve("B-163");
  const auto profile = GENERATE(sim::Profile::paper, sim::Profile::fast);
  const auto engine =
      sim::engine_for<sim::PointEngine>({sim::Operation::double_multiply, profile, &curve});
  const Point &g = curve.generator, t = curve.point_of_order_two();
  const auto check = [&](const Int& k, const Int& l, const Point& q) {
    CAPTURE(k, l, q);
    const auto reply = engine->double_multiply(k, g, l, q);
    CHECK(reply.status == sim::Status::ok);
    CHECK(reply.point == curve.add(curve.multiply(k, g), curve.multiply(l, q)));
  };
  check(tb::random_bits(163), tb::random_bits(163), curve.add(g, t));
  check(3, 5, g);
  check(7, 7, g);
  check(7, 7, curve.negate(g));
  check(0, 9, g);
  check(9, 0, g);
  check(0, 3, t);

  const Point off{g.x, g.y ^ 1};
  CHECK(engine->double_multiply(1, off, 1, g).status == sim::Status::not_on_curve);
  CHECK(engine->double_multiply(1, g, 1, off).status == sim::Status::not_on_curve);
  CHECK(engine->double_multiply(1, off, Int{1} << 163, g).status == sim::Status::out_of_range);
}
