// The Koblitz engine, in every build: on NIST's curves, and on two tiny ones.
#include "sim/engines/koblitz.h"

#include "golden/joint_expansion.h"
#include "sim/model/handshake.h"
#include "sim/openssl/oracle.h"
#include "sim/studies/koblitz_sample.h"
#include "tb_cpp/koblitz/koblitz_support.h"
#include "ucode/koblitz/fast/lower.h"
#include "ucode/koblitz/fast/worst_case.h"
#include "ucode/koblitz/paper/worst_case.h"

using golden::BinaryCurve;
using golden::Int;
using golden::Point;
using sim::Profile;
using sim::Recoding;
using sim::Status;
using tb::tiny_koblitz_curve;

namespace {

struct Build {
  const BinaryCurve* curve;
  Profile profile = Profile::fast;
  Recoding recoding = Recoding::jtdfe;
};

const BinaryCurve& k163() { return golden::binary_curve("K-163"); }

std::vector<Build> builds_on(const std::vector<const BinaryCurve*>& curves) {
  std::vector<Build> builds;
  for (const BinaryCurve* curve : curves) {
    builds.push_back({curve});
    builds.push_back({curve, Profile::fast, Recoding::wtnaf});
    if (curve->a != 1) continue;
    builds.push_back({curve, Profile::paper});
    builds.push_back({curve, Profile::paper, Recoding::tjsf});
  }
  return builds;
}

std::vector<Build> tiny_builds() {
  return builds_on({&tiny_koblitz_curve(1), &tiny_koblitz_curve(0)});
}

// One curve for each a.
std::vector<Build> small_builds() { return builds_on({&k163(), &golden::binary_curve("K-233")}); }

std::vector<Build> nist_builds() {
  std::vector<const BinaryCurve*> curves;
  for (const auto& curve : golden::binary_curves()) {
    if (curve.is_koblitz()) curves.push_back(&curve);
  }
  return builds_on(curves);
}

bool is_tiny(const BinaryCurve& curve) { return curve.bits() < 163; }

// OpenSSL is much the quicker, on the curves that it knows.
Point multiple(const BinaryCurve& curve, const Int& k, const Point& p) {
  if (is_tiny(curve) || k < 1000) return curve.multiply(k, p);
  return sim::Oracle{curve}.multiply(k % (curve.order * curve.cofactor), p);
}

Point random_point(const BinaryCurve& curve) {
  for (;;) {
    Point p = multiple(curve, tb::random_below(curve.order), curve.generator);
    if (!p.is_infinity()) return p;
  }
}

Point frobenius(const BinaryCurve& curve, const Point& p) {
  return {curve.field.square(p.x), curve.field.square(p.y)};
}

// The bound that the manual states.
uint64_t bound_for(const Build& build) {
  using namespace ucode;
  const int m = build.curve->bits();
  if (build.profile == Profile::paper) {
    const auto bound =
        build.recoding == Recoding::tjsf ? koblitz::tjsf_worst_case : koblitz::jtdfe_worst_case;
    return bound(read_source("ucode/koblitz/paper/program.txt"), m).cycles();
  }
  const std::string recoding = name(build.recoding);
  const auto program = gf2m::read_program("ucode/koblitz/fast/" + recoding + ".uc");
  return koblitz::worst_case(
      {m, recoding, koblitz::lower(program, {m, build.curve->a == 1 ? 1 : 0})});
}

// One build, powered up at random, beside what is known of its results and its time.
class Unit : public sim::Koblitz {
 public:
  explicit Unit(const Build& build)
      : Koblitz{*build.curve, {build.profile, tb::random_int(1, 1'000'000)}, build.recoding},
        curve{*build.curve},
        is_paper{build.profile == Profile::paper},
        worst_case{bound_for(build)},
        name_{model_name(curve.bits(), build.profile, build.recoding)} {}

  // Runs the request, and checks its result and its time.
  sim::PointReply check(const Int& k, const Point& p, const Int& l, const Point& q) {
    CAPTURE(name_, k, p, l, q);
    auto reply = double_multiply(k, p, l, q);
    REQUIRE(reply.status == Status::ok);
    REQUIRE(reply.point == curve.add(multiple(curve, k, p), multiple(curve, l, q)));
    REQUIRE(*reply.cycles <= worst_case);
    return reply;
  }

  void refuses(Status status, const Int& k, const Point& p, const Int& l, const Point& q) {
    CAPTURE(name_, k, p, l, q);
    const auto reply = double_multiply(k, p, l, q);
    REQUIRE(reply.status == status);
    REQUIRE(reply.point == Point{0, 0});
    REQUIRE(*reply.cycles <= worst_case);
  }

  Int any_scalar() const { return tb::random_bits(curve.bits()); }

  const BinaryCurve& curve;
  const bool is_paper;
  const uint64_t worst_case;

 private:
  std::string name_;
};

}  // namespace

TEST_CASE("the fast Koblitz unit agrees with OpenSSL, in well under 1,500 cycles on K-163") {
  CHECK(sample_koblitz(k163(), Profile::fast, Recoding::jtdfe, 100).mean_cycles <= 850);
  CHECK(sample_koblitz(k163(), Profile::fast, Recoding::wtnaf, 100).mean_cycles <= 720);
}

TEST_CASE("the paper Koblitz unit agrees with OpenSSL, in fewer cycles than published") {
  const sim::Oracle oracle{k163()};
  Unit jtdfe{{&k163(), Profile::paper}};
  Unit tjsf{{&k163(), Profile::paper, Recoding::tjsf}};
  constexpr int samples = 25;
  // Six conversions, the four products of the checks, and the instructions around them.
  constexpr uint64_t outside_core = 6 * 164 + 4 * 42 + 30;

  std::array<uint64_t, 2> totals{};
  for (int i = 0; i < samples; ++i) {
    const Int k = tb::random_below(k163().order);
    const Int l = tb::random_below(k163().order);
    const Point p = random_point(k163());
    const Point q = random_point(k163());
    for (Unit* unit : {&jtdfe, &tjsf}) {
      const auto reply = unit->double_multiply(k, p, l, q);
      CAPTURE(k, p, l, q);
      CHECK(reply.point == oracle.add(oracle.multiply(k, p), oracle.multiply(l, q)));
      CHECK(*reply.cycles - *reply.core_cycles == outside_core);
      totals.at(unit == &jtdfe ? 0 : 1) += *reply.core_cycles;
    }
  }
  CHECK(totals[0] / samples <= 32'053);
  CHECK(totals[1] / samples <= 36'145);
  CHECK(totals[0] < totals[1] * 92 / 100);
}

TEST_CASE("the Koblitz engine takes any scalar below 2^m") {
  Unit unit{GENERATE(from_range(nist_builds()))};
  const auto& curve = unit.curve;
  const Point g = curve.generator;
  const Point q = random_point(curve);
  const Int n = curve.order;

  CHECK(unit.check(0, g, 0, q).point.is_infinity());
  CHECK(unit.check(n, g, n, q).point.is_infinity());
  CHECK(unit.check(n - 1, g, 0, q).point == curve.negate(g));
  CHECK(unit.check(0, g, n + 1, q).point == q);
  const Int ones = golden::power_of_two(curve.bits()) - 1;
  unit.check(ones, g, ones, q);
  // Nothing of those long operands remains.
  CHECK(unit.check(1, g, 0, q).point == g);
  unit.check(2, g, 0, q);
  unit.check(0, g, unit.any_scalar(), q);
  unit.check(unit.any_scalar(), random_point(curve), unit.any_scalar(), q);
}

TEST_CASE("the Koblitz engine adds equal, opposite and related points") {
  Unit unit{GENERATE(from_range(nist_builds()))};
  const auto& curve = unit.curve;
  const Point g = curve.generator;
  const Point tau_g = frobenius(curve, g);

  CHECK(unit.check(3, g, 5, g).point == curve.multiply(8, g));
  CHECK(unit.check(7, g, 7, g).point == curve.multiply(14, g));
  CHECK(unit.check(7, g, 7, curve.negate(g)).point.is_infinity());
  for (const Point& q :
       {g, tau_g, curve.add(tau_g, curve.negate(g)), curve.add(tau_g, g), curve.add(g, g)}) {
    for (const Point& signed_q : {q, curve.negate(q)}) {
      unit.check(unit.any_scalar(), g, unit.any_scalar(), signed_q);
      unit.check(2, g, 1, signed_q);
    }
  }
}

TEST_CASE("outside the subgroup, the paper Koblitz unit is right and the fast one refuses") {
  Unit unit{GENERATE(from_range(nist_builds()))};
  const auto& curve = unit.curve;
  const Point t = curve.point_of_order_two();
  const Point g = curve.generator;
  const Int odd = unit.any_scalar() | 1;

  if (unit.is_paper) {
    CHECK(unit.check(odd, t, 0, g).point == t);
    CHECK(unit.check(odd - 1, t, 0, g).point.is_infinity());
    CHECK(unit.check(odd, t, 1, t).point.is_infinity());
    unit.check(odd, curve.add(g, t), unit.any_scalar(), g);
    return;
  }
  std::vector<Point> torsion{t};
  if (curve.cofactor == 4) torsion.insert(torsion.end(), {{1, 0}, {1, 1}});
  for (const Point& small : torsion) {
    for (const Point& outside : {small, curve.add(random_point(curve), small)}) {
      unit.refuses(Status::not_in_subgroup, 1, outside, 1, g);
      unit.refuses(Status::not_in_subgroup, 1, g, 0, outside);
    }
  }
  unit.refuses(Status::not_on_curve, 1, t, 1, {g.x, g.y ^ 1});
  // Enough points that a wrong bit in the trace would refuse one.
  for (int i = 0; i < 8; ++i) unit.check(1, random_point(curve), 1, random_point(curve));
}

TEST_CASE("the Koblitz engine refuses bad operands, and then works") {
  Unit unit{GENERATE(from_range(small_builds()))};
  const Point g = unit.curve.generator;
  const int m = unit.curve.bits(), port_bits = (m + 31) / 32 * 32;
  const auto refuses = [&](Status status, const std::array<Int, 6>& v) {
    unit.refuses(status, v[0], {v[1], v[2]}, v[3], {v[4], v[5]});
    unit.check(1, g, 1, g);
  };

  for (size_t i = 0; i < 6; ++i) {
    for (const int bit : {m, port_bits - 1}) {
      std::array<Int, 6> operands{1, g.x, g.y, 1, g.x, g.y ^ (bit == m ? 0 : 1)};
      operands[i] |= golden::power_of_two(bit);
      refuses(Status::out_of_range, operands);
    }
  }
  for (const Point& bad : {Point{g.x, g.y ^ 1}, Point{g.x ^ 1, g.y}, Point{0, 0}}) {
    refuses(Status::not_on_curve, {1, bad.x, bad.y, 1, g.x, g.y});
    refuses(Status::not_on_curve, {1, g.x, g.y, 0, bad.x, bad.y});
  }
  CHECK(unit.double_multiply(golden::power_of_two(port_bits), g, 1, g).status ==
        Status::out_of_range);
  CHECK(unit.double_multiply(1, g, -1, g).status == Status::out_of_range);
}

TEST_CASE("the Koblitz engine takes the longest and heaviest expansions known") {
  Unit unit{GENERATE(from_range(builds_on({&k163()})))};
  // The extremes of 60,000 random pairs.
  const Int longest{"16c7e67081f59c63394aaf9fbfe8c79022db4f55c", 16};
  const Int heavy_k{"589149c4a2cf6cc81132d6ad28067f5ac31c354f9", 16};
  const Int heavy_l{"6c425b91b619c83df31856731c296524c0a28f161", 16};
  const golden::ZTau ring{1};
  REQUIRE(ring.unsigned_expansion(ring.lazy_reduce(longest, 163)).size() == 168);

  unit.check(longest, random_point(k163()), heavy_l, random_point(k163()));
  unit.check(heavy_k, random_point(k163()), longest, random_point(k163()));
  unit.check(heavy_k, random_point(k163()), heavy_l, random_point(k163()));
}

TEST_CASE("the Koblitz engine takes expansions of three terms a block, and ones with long gaps") {
  Unit unit{GENERATE(from_range(small_builds()))};
  const auto& curve = unit.curve;
  const golden::ZTau ring{curve.a == 1 ? 1 : 0};
  golden::Jtdfe jtdfe{ring, 5, 4};
  unsigned heavy = 1023;
  while (jtdfe.block(heavy % 32, heavy / 32).size() < 3) --heavy;

  for (const auto& [block, period] : {std::pair{heavy, 5}, {1U, 7}, {33U, 40}}) {
    std::array<golden::TauDigits, 2> rows;
    for (int i = 0; i < curve.bits(); ++i) {
      for (const int row : {0, 1}) {
        rows.at(row).push_back(i % period < 5 && (block >> (5 * row + i % period) & 1U) != 0);
      }
    }
    unit.check(tb::scalar_with_digits(ring, curve.bits(), rows[0]), random_point(curve),
               tb::scalar_with_digits(ring, curve.bits(), rows[1]), random_point(curve));
  }
}

// Among the multiples of a point of order 71 or 23, equal and opposite points meet all the time.
TEST_CASE("the Koblitz engine is right in a field where exceptional additions are common") {
  Unit unit{GENERATE(from_range(tiny_builds()))};
  const auto& curve = unit.curve;
  std::vector<Point> points;
  for (const Point& p : tb::finite_points(curve)) {
    if (unit.is_paper || curve.multiply(curve.order, p).is_infinity()) {
      points.push_back(p);
    } else {
      unit.refuses(Status::not_in_subgroup, unit.any_scalar(), p, 1, curve.generator);
      unit.refuses(Status::not_in_subgroup, 1, curve.generator, unit.any_scalar(), p);
    }
  }
  REQUIRE(points.size() + 1 == curve.order * (unit.is_paper ? curve.cofactor : 1));
  const auto any_point = [&] { return points[tb::random_below(points.size()).get_ui()]; };

  for (const Point& p : points) {
    const Point other = unit.is_paper ? curve.point_of_order_two() : frobenius(curve, p);
    for (const Point& q : {p, curve.negate(p), other}) {
      unit.check(unit.any_scalar(), p, unit.any_scalar(), q);
      unit.check(unit.any_scalar(), q, unit.any_scalar(), p);
    }
  }
  for (int i = 0; i < 2048; ++i) {
    const Int k = i % (1 << curve.bits());
    unit.check(k, any_point(), unit.any_scalar(), any_point());
    unit.check(unit.any_scalar(), any_point(), k, any_point());
  }
}

TEST_CASE("a reset in any cycle leaves the Koblitz engine idle and sound") {
  Unit unit{GENERATE(from_range(tiny_builds()), from_range(builds_on({&k163()})))};
  const Point p = random_point(unit.curve);
  const Point q = random_point(unit.curve);
  const uint64_t cycles = *unit.check(101, p, 57, q).cycles;
  const int longest_stride = is_tiny(unit.curve) ? 1 : static_cast<int>(cycles / 10);

  // The request that is dropped would raise every flag.
  for (uint64_t delay = 0; delay <= cycles; delay += tb::random_int(1, longest_stride)) {
    CAPTURE(delay);
    unit.start(127, q, 90, unit.is_paper ? p : Point{0, 0});
    for (uint64_t i = 0; i < delay; ++i) unit.model().tick();
    unit.model().reset();
    REQUIRE(unit.model()["req_ready"].high());
    REQUIRE_FALSE(unit.model()["rsp_valid"].high());
    REQUIRE_FALSE(unit.model()["core_busy"].high());
    REQUIRE(unit.check(101, p, 57, q).cycles == cycles);
  }
}

TEST_CASE("the Koblitz engine samples a request once, and holds its response") {
  Unit unit{GENERATE(from_range(builds_on({&k163()})))};
  auto& model = unit.model();
  const Point g = k163().generator;
  const Point q = frobenius(k163(), g);

  // The next request waits on the pins for the whole of this one.
  unit.start(3, g, 2, q);
  for (const char* port : {"req_k", "req_l", "req_px", "req_py", "req_qx", "req_qy"}) {
    model[port].set(tb::random_bits(163));
  }
  model["req_valid"].set(1);
  const Point expected = k163().add(k163().multiply(3, g), k163().multiply(2, q));
  REQUIRE(unit.await_reply().point == expected);

  for (int stall = 0; stall < 300; ++stall) {
    model.tick();
    REQUIRE_FALSE(model["req_ready"].high());
    const auto held = unit.await_reply();
    REQUIRE(held.cycles == 1);
    REQUIRE(held.status == Status::ok);
    REQUIRE(held.point == expected);
  }

  sim::accept_response(model);
  CHECK_FALSE(model["rsp_valid"].high());
  sim::send_request(model);
  CHECK(unit.await_reply().status == Status::not_on_curve);
}

TEST_CASE("the Koblitz engine gives the same answer in the same time after any power-up") {
  const Build build = GENERATE(from_range(builds_on({&k163()})));
  const Point p = random_point(k163());
  const Point q = random_point(k163());
  const auto first = Unit{build}.check(1000, p, 77, q);
  for (int i = 0; i < 10; ++i) CHECK(Unit{build}.check(1000, p, 77, q).cycles == first.cycles);
}

TEST_CASE("the Koblitz class names what it does not have") {
  CHECK(sim::parse_recoding("TJSF") == Recoding::tjsf);
  CHECK_THROWS_AS(sim::parse_recoding("naf"), sim::Error);
  for (const char* curve : {"B-163", "K-233"}) {
    CHECK_THROWS_AS((sim::Koblitz{golden::binary_curve(curve), Profile::paper}), sim::Error);
  }
  CHECK_THROWS_AS((sim::Koblitz{k163(), Profile::fast, Recoding::tjsf}), sim::Error);
  CHECK_THROWS_AS((sim::Koblitz{k163(), Profile::paper, Recoding::wtnaf}), sim::Error);
}

TEST_CASE("the paper Koblitz unit's assembler names a faulty line") {
  const auto [source, message] = GENERATE(table<std::string, std::string>({
      {"registers a\na = b", "f:2: 'b' is not known here"},
      {"registers a\na = a + a * a", "f:2: unexpected '*'"},
      {"registers a\na = (a", "f:2: expected ')'"},
      {"registers a\na = a^3", "f:2: expected '2'"},
      {"respond", "f:1: the line ends too early"},
      {"x:\nx:", "f:2: the label is already in use"},
      {"goto nowhere", "there is no label 'nowhere'"},
  }));
  CHECK_THROWS_WITH(ucode::koblitz::assemble({"f", source}, 163), message);
}
