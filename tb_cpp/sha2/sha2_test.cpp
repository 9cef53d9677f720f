// The hash engine's digests and HMACs, against OpenSSL's.
#include <fmt/format.h>

#include "tb_cpp/sha2/sha2_support.h"
#include "tb_cpp/support/rfc_vectors.h"

using sim::Sha2;
using tb::random_string;
using Kind = Sha2::Kind;
using Slot = Sha2::Slot;

TEST_CASE("the hash engine does each operation, with each hash") {
  const int bits = GENERATE(224, 256, 384, 512);
  Sha2 engine;
  for (const auto& [request, result] : tb::sha2_cases(bits)) {
    CAPTURE(request.op);
    CHECK(engine.run(request).result.substr(0, result.size()) == result);
  }
}

TEST_CASE("the hash engine pads a message of every length") {
  const int bits = GENERATE(224, 256, 384, 512);
  const sim::Hash hash = tb::openssl_sha2(bits);
  Sha2 engine;
  for (size_t length = 0; length <= Sha2::slot_bytes + 5; ++length) {
    const std::string message = random_string(length);
    CAPTURE(bits, length);
    REQUIRE(engine.digest(bits, message).result == hash.digest(message));
  }
}

TEST_CASE("messages at the edges of the padding may come in uneven pieces") {
  const int bits = GENERATE(224, 256, 384, 512);
  Sha2 engine;
  for (const int length : {55, 56, 63, 64, 111, 112, 127, 128, 3000}) {
    const std::string message = random_string(length);
    std::string state;
    for (int at = 0, piece = 0; at < length; at += piece) {
      piece = tb::random_int(0, length / 4);
      state = engine.update(bits, state, message.substr(at, piece)).result;
    }
    CAPTURE(bits, length);
    CHECK(engine.finish(bits, state, "").result == tb::openssl_sha2(bits).digest(message));
  }
}

TEST_CASE("a hash may be saved after any byte, and its copy finished while it goes on") {
  const int bits = GENERATE(256, 384);
  const sim::Hash hash = tb::openssl_sha2(bits);
  const size_t block = tb::sha2_block(bits), header = Sha2::state_bytes(bits) - block;
  const std::string message = random_string(2 * block + 2);
  Sha2 engine;
  for (size_t cut = 0; cut <= message.size(); ++cut) {
    CAPTURE(bits, cut);
    const std::string state = engine.update(bits, "", message.substr(0, cut)).result;
    REQUIRE(state.substr(0, 8) == tb::backwards(sim::to_octets(cut, 8)));
    REQUIRE(state.substr(header) == message.substr(cut - cut % block, cut % block) +
                                        std::string(block - cut % block, '\0'));
    REQUIRE(engine.finish(bits, state, "").result == hash.digest(message.substr(0, cut)));
    REQUIRE(engine.finish(bits, state, message.substr(cut)).result == hash.digest(message));
  }
}

TEST_CASE("several hashes may be fed in turn, by two engines") {
  struct Open {
    int bits;
    std::string message{}, state{};
  };
  std::vector<Open> hashes{{224}, {512}, {256}, {256}, {384}};
  Sha2 one, other;
  for (int turn = 0; turn < 12; ++turn) {
    for (auto& [bits, message, state] : hashes) {
      const std::string piece = random_string(tb::random_int(0, 200));
      message += piece;
      state = (turn % 2 == 0 ? one : other).update(bits, state, piece).result;
    }
  }
  for (const auto& [bits, message, state] : hashes) {
    CHECK(one.finish(bits, state, "").result == tb::openssl_sha2(bits).digest(message));
  }
}

TEST_CASE("the three pieces of a request join at any alignment, one of them reversed") {
  const int bits = GENERATE(256, 512);
  Sha2 engine;
  const auto check = [&](size_t forward, size_t reversed, size_t last) {
    // The slots hold more than the stated lengths.
    const std::string a = random_string(512), b = random_string(512), m = random_string(512);
    CAPTURE(bits, forward, reversed, last);
    REQUIRE(engine
                .run({Sha2::op(Kind::digest, bits),
                      last,
                      forward,
                      reversed,
                      {{Slot::head, a}, {Slot::reversed_head, b}, {Slot::message, m}}})
                .result ==
            tb::openssl_sha2(bits).digest(
                a.substr(0, forward) + tb::backwards(b.substr(0, reversed)) + m.substr(0, last)));
  };
  for (size_t i = 0; i < size_t{5} * 10 * 3; ++i) check(i % 5, i / 5 % 10, i / 50 * 3);
  check(512, 512, 512);
  check(511, 510, 509);
}

TEST_CASE("a state's count carries through all its bits, and ends up in the padding") {
  const int bits = GENERATE(256, 512);
  const size_t block = tb::sha2_block(bits);
  Sha2 engine;
  for (const int power : {29, 32, 60}) {
    // FINISH must do what UPDATE does with the padding that the standard gives for this count.
    const golden::Int count = golden::power_of_two(power) - block;
    const std::string piece = random_string(block + 3);
    std::string state = engine.update(bits, "", random_string(block)).result;
    state.replace(0, 8, tb::backwards(sim::to_octets(count, 8)));
    const std::string padding = '\x80' + sim::to_octets(8 * (count + piece.size()), block - 4);
    const std::string padded = engine.update(bits, state, piece + padding).result;
    CHECK(padded.substr(0, 8) == tb::backwards(sim::to_octets(count + 2 * block, 8)));
    CHECK(engine.finish(bits, state, piece).result == padded.substr(8, bits / 8));
  }
}

TEST_CASE("any bytes pass as a state, and a count of 0 starts a new hash") {
  const int bits = GENERATE(224, 256, 384, 512);
  Sha2 engine;
  for (int i = 0; i < 20; ++i) {
    std::string state = i == 0 ? std::string(200, '\xff') : random_string(Sha2::state_bytes(bits));
    const auto damaged = engine.finish(bits, state, "abc");
    CHECK(damaged.status == sim::Status::ok);
    CHECK(damaged.cycles < 450);
    state.replace(0, 8, 8, '\0');
    CHECK(engine.finish(bits, state, "abc").result == tb::openssl_sha2(bits).digest("abc"));
  }
}

TEST_CASE("the hash engine gives the tags of RFC 4231") {
  Sha2 engine;
  for (const auto& [key, message, tags] : tb::hmac_vectors()) {
    for (const auto& [bits, tag] : tags) {
      CHECK(engine.hmac(bits, key, message).result.substr(0, tag.size()) == tag);
    }
  }
}

TEST_CASE("an HMAC's key may have any length, and its message several requests") {
  const int bits = GENERATE(224, 256, 384, 512);
  const sim::Hash hash = tb::openssl_sha2(bits);
  const size_t block = tb::sha2_block(bits);
  Sha2 engine;
  for (const size_t length : std::vector<size_t>{0, 1, 33, block - 1, block, block + 1, 512, 700}) {
    const std::string key = random_string(length);
    for (const size_t bytes : {0, 55, 128, 512, 513, 1700}) {
      const std::string message = random_string(bytes);
      CAPTURE(bits, length, bytes);
      REQUIRE(engine.hmac(bits, key, message).result == hash.hmac(key, message));
    }
    if (length > Sha2::slot_bytes) continue;
    const Sha2::Request stored{
        Sha2::op(Kind::hmac, bits), 0, 0, length, {{Slot::reversed_head, tb::backwards(key)}}};
    CHECK(engine.run(stored).result == hash.hmac(key, ""));
  }
}

TEST_CASE("the hash engine gives Ed25519's three hashes") {
  const sim::Hash hash = tb::openssl_sha2(512);
  const std::string seed = random_string(32), r = random_string(32), a = random_string(32);
  Sha2 engine;
  uint64_t cycles = engine.digest(512, seed).cycles;
  const std::string prefix = engine.read_result(32, true);
  REQUIRE(engine.read_result(32) + prefix == hash.digest(seed));

  const auto request = [](int op, const std::string& dom, const std::string& first,
                          const std::string& second, const std::string& m) {
    return Sha2::Request{
        op,
        m.size(),
        dom.size(),
        second.size(),
        {{Slot::head, dom}, {Slot::first, first}, {Slot::second, second}, {Slot::message, m}}};
  };
  for (const size_t dom_bytes : {0, 34, 35, 289}) {
    for (const size_t bytes : {0, 32, 512}) {
      const std::string dom = random_string(dom_bytes), m = random_string(bytes),
                        more = random_string(600);
      const auto one = engine.run(request(Sha2::ed25519_digest, dom, prefix, "", m));
      const auto two = engine.run(request(Sha2::ed25519_digest, dom, r, a, m));
      const auto begun = engine.run(request(Sha2::ed25519_start, dom, r, a, m));
      const std::string before = fmt::format("{}{}{}{}", dom, r, a, m);
      CHECK(one.result == hash.digest(fmt::format("{}{}{}", dom, prefix, m)));
      CHECK(two.result == hash.digest(before));
      CHECK(engine.finish(512, begun.result, more).result == hash.digest(before + more));
      if (dom.empty() && bytes == 32) cycles += one.cycles + two.cycles;
    }
  }
  CHECK(cycles <= 750);
}

TEST_CASE("a long message takes the hash engine at most 1.5 cycles a byte") {
  const int bits = GENERATE(256, 512);
  const std::string message = random_string(16384);
  Sha2 engine;
  // After an odd start, every request has an unfinished block to take and to give.
  for (const size_t start : {size_t{0}, tb::sha2_block(bits) - 1}) {
    const std::string state = engine.update(bits, "", message.substr(0, start)).result;
    const uint64_t cycles = engine.update(bits, state, message).cycles;
    CAPTURE(bits, start, cycles);
    CHECK(2 * cycles <= 3 * message.size());
  }
}
