// pk_sha2 at its ports: refusals, reset, the slots, and the cycles.
#include "tb_cpp/sha2/sha2_support.h"

using sim::Sha2;
using sim::Status;
using tb::random_string;
using Kind = Sha2::Kind;
using Slot = Sha2::Slot;

namespace {

const std::string no_result(Sha2::slot_bytes, '\0');

void check_works(Sha2& engine, int bits = 256) {
  const std::string message = random_string(5);
  REQUIRE(engine.digest(bits, message).result == tb::openssl_sha2(bits).digest(message));
}

}  // namespace

TEST_CASE("the hash engine refuses a bad request quickly, and shows no result") {
  const int digest = Sha2::op(Kind::digest, 256), nonce = Sha2::op(Kind::nonce, 256);
  const std::vector<std::pair<Sha2::Request, Status>> refusals{
      {{7}, Status::unsupported},
      {{digest, 513}, Status::out_of_range},
      {{Sha2::op(Kind::hmac, 512), 0, 513}, Status::out_of_range},
      {{Sha2::ed25519_start, 0, 0, 1023}, Status::out_of_range},
      {{nonce, 73}, Status::out_of_range},
      {{nonce, 32, 0, 16}, Status::out_of_range},
      {{nonce, 0}, Status::out_of_range},
      {{nonce, 3, 0, 0, {{Slot::order, {0, 0, 0, 1}}}}, Status::out_of_range}};
  Sha2 engine;
  for (const auto& [request, status] : refusals) {
    CAPTURE(request.op, request.mod_bytes);
    check_works(engine);
    const auto response = engine.run(request);
    CHECK(response.status == status);
    CHECK(response.cycles < 150);
    CHECK(engine.read_result(Sha2::slot_bytes) == no_result);
  }
  check_works(engine);
  CHECK_THROWS_AS(Sha2::op(Kind::digest, 160), sim::Error);
  CHECK_THROWS_AS(engine.write(Slot::message, no_result + '\0'), sim::Error);
}

TEST_CASE("nothing can be read beyond a result's end") {
  Sha2 engine;
  for (const int bits : {512, 384, 256, 224}) {
    for (const auto& [request, result] : tb::sha2_cases(bits)) {
      CAPTURE(request.op);
      std::string whole = engine.run(request).result;
      whole.resize(Sha2::slot_bytes + 32);
      CHECK(engine.read_result(Sha2::slot_bytes) == whole.substr(0, Sha2::slot_bytes));
      CHECK(engine.read_result(Sha2::slot_bytes, true) == whole.substr(32));
    }
  }
}

TEST_CASE("the hash engine ignores writes while it works, and to its own memory") {
  Sha2 engine;
  sim::Model& model = engine.model();
  for (auto [request, result] : tb::sha2_cases(256)) {
    CAPTURE(request.op);
    engine.start(request);
    model["req_op"].set(Sha2::zeroize);
    model["req_mod_bytes"].set(1);
    model["wr_enable"].set(1);
    while (!model["rsp_valid"].high()) {
      for (const char* pin : {"wr_slot", "wr_index", "wr_data", "rd_index"}) {
        model[pin].set(tb::random_bits(model[pin].width()));
      }
      model.tick();
      REQUIRE(model["rd_data"].get() == 0);
    }
    for (int slot = 6; slot < 16; ++slot) engine.write(static_cast<Slot>(slot), random_string(512));
    CHECK(engine.await(request).result.starts_with(result));

    request.operands.clear();  // they are still there
    CHECK(engine.run(request).result.starts_with(result));
  }
}

TEST_CASE("a reset in any cycle leaves the hash engine idle, and the next request is right") {
  const int bits = GENERATE(256, 512);
  const std::vector<tb::Sha2Case> cases = tb::sha2_cases(bits), others = tb::sha2_cases(768 - bits);
  Sha2 engine;
  sim::Model& model = engine.model();
  for (const auto& [request, result] : cases) {
    const uint64_t cycles = engine.run(request).cycles;
    for (uint64_t cycle = 0; cycle <= cycles; cycle += cycle < 400 ? 1 : tb::random_int(1, 25)) {
      // Its operands are written first, so that it follows the reset at once.
      const tb::Sha2Case& next = (cycle % 2 == 0 ? cases : others).front();
      for (const auto& [slot, bytes] : request.operands) engine.write(slot, bytes);
      for (const auto& [slot, bytes] : next.request.operands) engine.write(slot, bytes);
      const auto bare = [](const Sha2::Request& full) {
        return Sha2::Request{full.op, full.mod_bytes, full.exp_bytes, full.prime_bytes};
      };
      engine.start(bare(request));
      for (uint64_t i = 0; i < cycle; ++i) model.tick();
      model.reset();
      CAPTURE(request.op, cycle);
      REQUIRE((model["req_ready"].high() && !model["rsp_valid"].high()));
      REQUIRE(engine.run(bare(next.request)).result == next.result);
    }
  }
}

TEST_CASE("a zeroize clears the slots and the result, whatever its lengths") {
  Sha2 engine;
  engine.write(Slot::message, random_string(512));
  check_works(engine);
  const auto response = engine.run({Sha2::zeroize, 1023, 1023, 1023});
  CHECK(response.status == Status::ok);
  CHECK(response.cycles == 1027);
  CHECK(engine.read_result(Sha2::slot_bytes) == no_result);
  CHECK(engine.run({Sha2::op(Kind::digest, 384), 512}).result ==
        tb::openssl_sha2(384).digest(no_result));
}

TEST_CASE("the hash engine's cycles do not depend on its operands or on earlier requests") {
  const int bits = GENERATE(224, 256, 384, 512);
  std::vector<uint64_t> first;
  for (const auto& [request, result] : tb::sha2_cases(bits))
    first.push_back(Sha2{}.run(request).cycles);
  Sha2 engine;
  for (int i = 0; i < 3; ++i) {
    std::vector<uint64_t> now;
    for (const auto& [request, result] : tb::sha2_cases(bits))
      now.push_back(engine.run(request).cycles);
    CHECK(now == first);
  }
}
