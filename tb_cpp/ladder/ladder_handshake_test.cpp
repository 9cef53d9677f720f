// The ladder's handshakes, reset and power-up.
#include "sim/engines/ladder.h"
#include "sim/model/handshake.h"
#include "tb_cpp/ladder/ladder_support.h"
#include "tb_cpp/support/manual.h"
#include "tb_cpp/support/process.h"

using golden::Int;
using golden::Point;
using sim::Profile;

namespace {

const golden::BinaryCurve& b163() { return golden::binary_curve("B-163"); }

void scramble_operands(sim::Model& model) {
  for (const char* port : {"req_k", "req_x", "req_y", "req_a", "req_b"}) {
    model[port].set(tb::random_bits(model[port].width()));
  }
}

void require_idle(sim::Ladder& ladder) {
  REQUIRE(ladder.model()["req_ready"].high());
  REQUIRE_FALSE(ladder.model()["rsp_valid"].high());
  REQUIRE(ladder.response().point == Point{0, 0});
}

}  // namespace

TEST_CASE("the ladder ignores its inputs while busy, and holds a response until it is taken") {
  sim::Ladder ladder{b163(), GENERATE(Profile::paper, Profile::fast, Profile::lean)};
  sim::Model& model = ladder.model();
  const Int k = tb::random_bits(163);
  const Point expected = b163().multiply(k, b163().generator);

  ladder.request(k, b163().generator);
  model["req_valid"].set(1);
  for (int cycle = 0; !model["rsp_valid"].high(); ++cycle) {
    REQUIRE(cycle < 2000);
    REQUIRE_FALSE(model["req_ready"].high());
    REQUIRE(ladder.response().point == Point{0, 0});  // no intermediate value shows
    scramble_operands(model);
    model.tick();
  }
  for (int stall = 0; stall < 100; ++stall) {
    REQUIRE(model["rsp_valid"].high());
    REQUIRE_FALSE(model["req_ready"].high());
    REQUIRE(ladder.response().status == sim::Status::ok);
    REQUIRE(ladder.response().point == expected);
    scramble_operands(model);
    model.tick();
  }
  model["req_valid"].set(0);
  sim::accept_response(model);
  require_idle(ladder);
}

TEST_CASE("with rsp_ready tied high, each request of the ladder gets one response of its own") {
  sim::Ladder ladder{b163(), GENERATE(Profile::paper, Profile::fast, Profile::lean)};
  const uint64_t cycles = ladder.multiply(1, b163().generator).cycles.value();
  ladder.model()["rsp_ready"].set(1);

  for (const int k : {2, 0, 3}) {
    ladder.request(k, b163().generator);  // offered in the cycle of the last response
    CHECK(ladder.wait() == cycles);
    CHECK(ladder.response().point == b163().multiply(k, b163().generator));
  }
}

TEST_CASE("a reset in any cycle leaves the ladder idle, and the next operation right") {
  const Profile profile = GENERATE(Profile::paper, Profile::fast, Profile::lean);
  const bool small = GENERATE(true, false);
  const auto curve = small ? tb::small_curve(1, 1) : b163();
  Point p = small ? Point{2, 0} : curve.generator;
  while (!curve.contains(p)) p = {tb::random_int(2, 127), tb::random_bits(7)};
  const Int k = tb::random_bits(curve.bits());
  sim::Ladder ladder{curve, profile};
  const Point expected = curve.multiply(k, p);
  const int cycles = static_cast<int>(ladder.multiply(k, p).cycles.value());

  for (int delay = 0; delay <= cycles; delay += small ? 1 : tb::random_int(1, cycles / 10)) {
    CAPTURE(name(profile), small, delay);
    ladder.request(tb::random_bits(curve.bits()), p);
    for (int i = 0; i < delay; ++i) ladder.model().tick();
    ladder.model().reset();
    require_idle(ladder);
    for (int i = 0; delay % 2 == 1 && i < cycles; ++i) ladder.model().tick();
    require_idle(ladder);

    const auto reply = ladder.multiply(k, p);
    REQUIRE(reply.point == expected);
    REQUIRE(reply.cycles == cycles);
  }
}

TEST_CASE("one cycle of reset starts the ladder from any power-up state") {
  const Profile profile = GENERATE(Profile::paper, Profile::fast, Profile::lean);
  const Int k = tb::random_bits(163);
  const Point expected = b163().multiply(k, b163().generator);

  for (int round = 0; round < 20; ++round) {
    const int seed = tb::random_int(1, 1'000'000);
    CAPTURE(name(profile), seed);
    sim::Ladder ladder{b163(), {profile, seed}};
    require_idle(ladder);
    REQUIRE(ladder.multiply(k, b163().generator).point == expected);
  }
}

TEST_CASE("models do power up in different states") {
  int valid_before_reset = 0;
  for (int seed = 1; seed <= 32; ++seed) {
    valid_before_reset +=
        sim::Model{"ladder_fast_7", {Profile::fast, seed}}["rsp_valid"].high() ? 1 : 0;
  }
  CHECK(valid_before_reset > 0);
  CHECK(valid_before_reset < 32);
}

TEST_CASE("the manual's instantiation of the ladder compiles without a warning") {
  const tb::TempDir scratch;
  const auto example = scratch.write("example.v", tb::example("docs/ladder.md", "verilog"));
  const auto finished = tb::run({"iverilog", "-g2005", "-Wportbind", "-t", "null", "-yrtl/ladder",
                                 "-yrtl/gf2m", "-yrtl/common", example});
  CHECK(finished.exit_code == 0);
  CHECK(finished.err.empty());
}
