// pk_montgomery at its ports: handshakes, reset, the operand slots, and the manual's example.
#include "golden/modular.h"
#include "sim/model/handshake.h"
#include "tb_cpp/montgomery/montgomery_support.h"
#include "tb_cpp/support/manual.h"
#include "tb_cpp/support/modular_support.h"
#include "tb_cpp/support/process.h"

using golden::Int;
using sim::Montgomery;
using sim::Status;
using tb::value_of;
using Operation = Montgomery::Operation;
using Slot = Montgomery::Slot;

namespace {

Montgomery::Request request_for(Operation operation, const Int& a, const Int& b, const Int& m) {
  const int bytes = Montgomery::bytes_of(m);
  return {operation,
          bytes,
          1,
          0,
          {{Slot::a, a, bytes}, {Slot::b, b, bytes}, {Slot::modulus, m, bytes}}};
}

// Runs a test bench, the module `bench`, on the Montgomery engines in Icarus.
tb::Finished simulate(const std::string& verilog) {
  const tb::TempDir scratch;
  auto compiled = tb::run({"iverilog", "-g2005", "-y", "rtl/montgomery", "-y",
                           "rtl/montgomery/paper", "-y", "rtl/common", "-s", "bench", "-o",
                           scratch / "bench", scratch.write("bench.v", verilog)});
  return compiled.exit_code != 0 ? compiled : tb::run({"vvp", "-n", scratch / "bench"});
}

// Both pages compute 65^17 mod 3233.
void check_example(const std::string& verilog) {
  const auto finished = simulate(verilog);
  CAPTURE(finished.err);
  CHECK(finished.out == "status 0, result " + golden::modular_power(65, 17, 3233).get_str() + "\n");
}

}  // namespace

TEST_CASE("after a reset in any cycle the Montgomery engine is idle, and then right") {
  auto engine = tb::montgomery_tiny.power_up();
  auto& model = engine.model();
  auto aborted = request_for(Operation::power, 77, 0, 251);
  aborted.operands.push_back({Slot::exponent, 201, 1});
  const uint64_t cycles = *engine.run(aborted).cycles;

  for (uint64_t cut = 0; cut <= cycles; ++cut) {
    engine.start(aborted);
    for (uint64_t i = 0; i < cut; ++i) model.tick();
    model.reset();
    CAPTURE(cut);
    REQUIRE(model["req_ready"].high());
    REQUIRE(!model["rsp_valid"].high());
    const Int m = tb::random_modulus(20), a = tb::random_below(m), b = tb::random_below(m);
    REQUIRE(value_of(engine.subtract(a, b, m)) == (a + m - b) % m);
  }
}

TEST_CASE("the Montgomery engine takes a request in the cycle after a reset") {
  auto engine = GENERATE(tb::montgomery_fast, tb::montgomery_lean).power_up();
  const Int m = tb::random_modulus(300), a = tb::random_below(m), b = tb::random_below(m);
  auto request = request_for(Operation::product, a, b, m);
  const auto cycles = engine.run(request).cycles;
  request.operands.clear();

  for (int round = 0; round < 25; ++round) {
    engine.start(request);
    for (int i = tb::random_int(0, static_cast<int>(*cycles)); i > 0; --i) engine.model().tick();
    engine.model().reset();
    const auto response = engine.run(request);
    CHECK(response.result == a * b % m);
    CHECK(response.cycles == cycles);
  }
}

TEST_CASE("the Montgomery engine's answers do not depend on its state at power-up") {
  const auto build = GENERATE(tb::montgomery_fast, tb::montgomery_lean, tb::montgomery_tiny);
  const Int m = tb::random_modulus(110), a = tb::random_below(m), b = tb::random_below(m);
  const auto cycles = build.power_up().multiply(a, b, m).cycles;
  for (int round = 0; round < 10; ++round) {
    const auto reply = build.power_up().multiply(a, b, m);
    CHECK(value_of(reply) == a * b % m);
    CHECK(reply.cycles == cycles);
  }
}

TEST_CASE("the Montgomery engine holds a response until it is taken, and gives it once") {
  auto engine = tb::montgomery_tiny.power_up();
  auto& model = engine.model();
  const auto request = request_for(Operation::sum, 5, 9, 11);
  engine.start(request);

  // The next request, one to refuse, waits at the port all the while.
  model["req_mod_bytes"].set(0);
  model["req_valid"].set(1);
  sim::await_response(model, 1000);
  for (int i = 0; i < 50; ++i) {
    REQUIRE(engine.read_result(1) == 3);
    REQUIRE(model["rsp_valid"].high());
    REQUIRE(!model["req_ready"].high());
    REQUIRE(sim::response_status(model) == Status::ok);
  }
  sim::accept_response(model);
  CHECK(!model["rsp_valid"].high());
  sim::send_request(model);
  CHECK(!model["rsp_valid"].high());
  CHECK(engine.finish(request).status == Status::bad_modulus);
}

TEST_CASE("a busy Montgomery engine drops writes and shows nothing") {
  auto engine = tb::montgomery_tiny.power_up();
  auto& model = engine.model();
  auto request = request_for(Operation::product, 5, 9, 11);
  engine.start(request);
  while (!model["rsp_valid"].high()) {
    engine.write({Slot::a, 1, 1});
    REQUIRE(model["rd_data"].get() == 0);
  }
  CHECK(engine.finish(request).result == 1);
  request.operands.clear();
  CHECK(engine.run(request).result == 1);
}

TEST_CASE("the Montgomery engine reads no byte beyond a stated length") {
  auto engine = GENERATE(tb::montgomery_fast, tb::montgomery_lean).power_up();
  const Int ones = golden::power_of_two(4096) - 1;
  CHECK(value_of(engine.subtract(ones - 1, 0, ones)) == ones - 1);
  for (int bytes = 1; bytes <= 5; ++bytes) {
    const Int m = tb::random_modulus(8 * bytes), a = tb::random_below(m), junk = ones << 8 * bytes;
    for (const Slot slot : {Slot::a, Slot::b}) engine.write({slot, junk + a, 8});
    engine.write({Slot::modulus, junk + m, 8});
    CHECK(engine.run({Operation::product, bytes}).result == a * a % m);
  }
}

TEST_CASE("zeroize leaves nothing in the Montgomery engine's memories and registers") {
  auto engine = tb::montgomery_tiny.power_up();
  const auto nonzero_addresses = [&model = engine.model()] {
    int count = 0;
    for (int address = 0; address < 3072; ++address) {
      model["probe_address"].set(address);
      model.tick();
      count += model["probe_nonzero"].high() ? 1 : 0;
    }
    return count;
  };

  const auto key = tb::random_rsa_key(60, 60);
  const Int signature = value_of(engine.rsa_private(2, key));
  tb::check_signature(engine, tb::curve_with_generator(23, 1, 4, 29), 3, 5, 7);
  CHECK(nonzero_addresses() > 2000);
  CHECK(engine.run({Operation::zeroize}).status == Status::ok);
  CHECK(nonzero_addresses() == 0);
  CHECK(value_of(engine.rsa_private(2, key)) == signature);
}

TEST_CASE("the Montgomery engine's example runs on every array, from unknown initial values") {
  // Short as the modulus is, m′ and the steps towards R² fill whole words.
  const std::string documented = ".DSPS(18)";
  const std::string parameters = GENERATE(
      as<std::string>{}, ".DSPS(18)", ".DSPS(1), .MAX_BITS(16)", ".DSPS(2), .MAX_BITS(512)",
      ".DSPS(12)", ".DSPS(36)", ".DSPS(60)", ".DSPS(120)", ".LIMBS(2), .LIMB_BITS(40)",
      ".LIMBS(2), .LIMB_BITS(64)", ".FOLD(0), .INVERTER_BYTES(0)");
  CAPTURE(parameters);
  std::string example = tb::example("docs/montgomery.md", "verilog");
  check_example(example.replace(example.find(documented), documented.size(), parameters));
}

TEST_CASE("the published array's example runs from unknown initial values") {
  check_example(tb::example("docs/paper.md", "verilog"));
}

TEST_CASE("pk_montgomery names a parameter that it cannot take") {
  using Row = std::pair<std::string, std::string>;
  const auto [parameters, message] =
      GENERATE(Row{".DSPS(0), .MAX_BITS(64)", "DSPS_below_1"},
               Row{".DSPS(18), .MAX_BITS(4104)", "MAX_BITS_is_no_multiple_of_8_up_to_4096"},
               Row{".DSPS(2)", "MAX_BITS_needs_more_DSPS"},
               Row{".LIMBS(3), .LIMB_BITS(28)", "word_is_not_whole_bytes"},
               Row{".INVERTER_BYTES(73)", "INVERTER_BYTES_outside_0_to_72"},
               Row{".LIMBS(5), .LIMB_BITS(16)", "LIMBS_outside_1_to_4"},
               Row{".LIMBS(1), .LIMB_BITS(72)", "no_multiple_of_4_up_to_68"});
  const auto finished =
      simulate("module bench; pk_montgomery #(" + parameters + ") engine (); endmodule\n");
  CHECK(finished.exit_code != 0);
  CHECK(tb::contains(finished.err, message));
}
