// pk_montgomery_paper against golden. What all profiles share is in modular_engines_test.cpp.
#include "sim/engines/montgomery_paper.h"

#include "golden/modular.h"
#include "sim/model/handshake.h"
#include "tb_cpp/support/modular_support.h"
#include "tb_cpp/support/support.h"

using golden::Int;
using golden::power_of_two;
using sim::MontgomeryPaper;
using sim::Status;

namespace {

MontgomeryPaper array_of(int words, int seed = 1) {
  return MontgomeryPaper{MontgomeryPaper::model_name(words), {sim::Profile::paper, seed}};
}

bool product_is_right(MontgomeryPaper& array, const Int& a, const Int& b, const Int& m) {
  const auto reply = array.product(a, b, m);
  return reply.status == Status::ok && reply.value < 2 * m &&
         reply.value % m == golden::montgomery_product(a, b, m, array.r_bits());
}

bool power_is_right(MontgomeryPaper& array, const Int& base, const Int& exponent, const Int& m,
                    int exponent_bits) {
  const auto reply = array.power(base, exponent, m, exponent_bits);
  return reply.status == Status::ok && reply.value == golden::modular_power(base, exponent, m);
}

void check_random_power(MontgomeryPaper& array) {
  const Int m = tb::random_modulus(array.r_bits() - 2);
  const Int base = tb::random_below(m), exponent = tb::random_bits(3);
  CAPTURE(base, exponent, m);
  CHECK(power_is_right(array, base, exponent, m, 3));
}

}  // namespace

TEST_CASE("a tiny array gives every product, for every modulus") {
  MontgomeryPaper array{"montgomery_paper_tiny"};
  for (int m = 3; 4 * m < 1 << array.r_bits(); m += 2) {
    for (int a = 0; a < 2 * m; ++a) {
      for (int b = 0; b < 2 * m; ++b) {
        if (!product_is_right(array, a, b, m)) FAIL(a << " * " << b << " mod " << m);
      }
    }
    CHECK(array.product(2 * m, 0, m).status == Status::out_of_range);
    CHECK(array.product(0, 2 * m, m).status == Status::out_of_range);
  }
}

TEST_CASE("a tiny array gives every power or the right refusal, for every modulus and base") {
  MontgomeryPaper array{"montgomery_paper_tiny"};
  const int r = 1 << array.r_bits();
  for (int m = 0; m < r; ++m) {
    for (int base = 0; base < r; ++base) {
      const Status expected = 4 * m >= r             ? Status::out_of_range
                              : m % 2 == 0 || m == 1 ? Status::bad_modulus
                              : base >= m            ? Status::out_of_range
                                                     : Status::ok;
      if (expected != Status::ok) {
        const auto reply = array.power(base, 5, m, 3);
        if (reply.status != expected || reply.value != 0) FAIL(base << "^5 mod " << m);
        continue;
      }
      for (int exponent = 0; exponent < 8; ++exponent) {
        if (!power_is_right(array, base, exponent, m, 3)) {
          FAIL(base << "^" << exponent << " mod " << m);
        }
      }
    }
  }
  SUCCEED();
}

TEST_CASE("the array serves every length of modulus that it has room for") {
  MontgomeryPaper array{GENERATE("montgomery_paper_5", "montgomery_paper_2x17")};
  for (int bits = 2; bits <= array.r_bits() - 2; ++bits) {
    for (const Int& m :
         {tb::random_modulus(bits), Int{power_of_two(bits) - 1}, Int{power_of_two(bits - 1) + 1}}) {
      CAPTURE(m);
      CHECK(product_is_right(array, 2 * m - 1, 2 * m - 1, m));
      CHECK(product_is_right(array, tb::random_below(2 * m), tb::random_below(2 * m), m));
      CHECK(power_is_right(array, tb::random_below(m), tb::random_bits(32), m, 32));
    }
  }
}

TEST_CASE("chained products start 3n + 2 cycles apart") {
  const auto size = GENERATE(table<int, uint64_t>(
      {{32, 98}, {64, 194}, {128, 386}, {33, 101}, {65, 197}, {129, 389}, {257, 773}}));
  const int words = std::get<0>(size);
  const uint64_t interval = std::get<1>(size);
  MontgomeryPaper array = array_of(words);
  const Int m = tb::random_modulus(16 * words - 2), base = tb::random_below(m);
  CAPTURE(words, m, base);

  const auto power = array.power(base, 0b1011, m, 4);
  CHECK(power.value == golden::modular_power(base, 0b1011, m));
  CHECK(power.interval == interval);
  CHECK(power.cycles == 10 * interval + words + 2);

  const Int largest = power_of_two(16 * words - 2) - 1;
  CHECK(product_is_right(array, 2 * largest - 1, 2 * largest - 1, largest));
  CHECK(array.product(base, base, m).cycles == 4 * words + 4);
}

TEST_CASE("a 1,024-bit exponent on 64 words takes the published 397,700 cycles, and 66 to drain") {
  MontgomeryPaper array = array_of(64);
  const Int m = tb::random_modulus(1022), base = tb::random_below(m);
  const Int exponent = tb::random_modulus(1024);
  const auto reply = array.power(base, exponent, m, 1024);
  CHECK(reply.value == golden::modular_power(base, exponent, m));
  CHECK(reply.cycles == 397'700 + 66);
}

TEST_CASE("a modulus too long for the array is refused") {
  const int words = GENERATE(5, 32, 64);
  MontgomeryPaper array = array_of(words);
  for (const int excess : {1, 2, 3}) {
    const Int m = tb::random_modulus(16 * words - 2 + excess);
    CHECK(array.product(2, 3, m).status == Status::out_of_range);
    CHECK(array.power(2, 3, m, 2).status == Status::out_of_range);
  }
  check_random_power(array);
}

TEST_CASE("the array refuses wrong constants and lengths, quickly and with no value") {
  MontgomeryPaper array = array_of(5);
  const Int m = tb::random_modulus(78);
  const auto good = array.power_request(tb::random_below(m), 0xabcd, m, 16);
  const auto check_refusal = [&](Int MontgomeryPaper::Request::*pin, const Int& value,
                                 Status status) {
    auto request = good;
    request.*pin = value;
    const auto reply = array.run(request);
    CHECK(reply.status == status);
    CHECK(reply.value == 0);
    CHECK(reply.cycles == 4 * 5 + 4);
    check_random_power(array);
  };
  check_refusal(&MontgomeryPaper::Request::m_prime, good.m_prime ^ 2, Status::bad_input);
  check_refusal(&MontgomeryPaper::Request::r_mod_m, good.r_mod_m + m, Status::out_of_range);
  check_refusal(&MontgomeryPaper::Request::exponent_bits, 81, Status::out_of_range);
}

TEST_CASE("a wrong m' never gives a wrong product") {
  MontgomeryPaper array{"montgomery_paper_tiny"};
  const Int m = 61;
  int refusals = 0;
  for (int a = 0; a < 2 * m; ++a) {
    for (int b = 0; b < 8; ++b) {
      auto request = array.product_request(a, b, m);
      request.m_prime ^= 2;
      const auto reply = array.run(request);
      refusals += reply.status == Status::bad_input ? 1 : 0;
      CAPTURE(a, b);
      REQUIRE((reply.status == Status::bad_input ||
               reply.value % m == golden::montgomery_product(a, b, m, array.r_bits())));
    }
  }
  CHECK(refusals > 0);
}

TEST_CASE("the array reads exactly the stated bits of an exponent") {
  MontgomeryPaper array = array_of(5);
  const Int m = tb::random_modulus(78), base = tb::random_below(m);
  const Int exponent = tb::random_modulus(80);
  for (int bits = 0; bits <= 80; ++bits) {
    CHECK(array.power(base, exponent, m, bits).value ==
          golden::modular_power(base, exponent % power_of_two(bits), m));
  }
}

TEST_CASE("a reset in any cycle leaves the array idle, and the next power is right") {
  MontgomeryPaper array = array_of(5);
  sim::Model& model = array.model();
  const Int m = tb::random_modulus(78);
  const auto request = array.power_request(m - 2, 1, m, 1);
  const uint64_t cycles = *array.run(request).cycles;

  for (uint64_t delay = 0; delay <= cycles; ++delay) {
    CAPTURE(delay);
    array.offer(request);
    sim::send_request(model);
    for (uint64_t i = 0; i < delay; ++i) model.tick();
    model.reset();
    CHECK(model["req_ready"].high());
    CHECK_FALSE(model["rsp_valid"].high());
    check_random_power(array);
  }
}

TEST_CASE("the array holds its response under back-pressure, with the next request waiting") {
  MontgomeryPaper array = array_of(5);
  sim::Model& model = array.model();
  const Int m = tb::random_modulus(78), base = tb::random_below(m);

  array.offer(array.power_request(base, 5, m, 3));
  sim::send_request(model);
  array.offer(array.power_request(3, 2, 9, 2));
  model["req_valid"].set(1);
  sim::await_response(model, 1000);
  for (int stall = 0; stall < 40; ++stall) {
    REQUIRE(model["rsp_valid"].high());
    REQUIRE_FALSE(model["req_ready"].high());
    REQUIRE(sim::response_status(model) == Status::ok);
    REQUIRE(model["rsp_result"].get() == golden::modular_power(base, 5, m));
    model.tick();
  }

  sim::accept_response(model);
  CHECK_FALSE(model["rsp_valid"].high());
  sim::send_request(model);
  CHECK(sim::await_response(model, 1000) == 6 * 17 + 7);
  CHECK(model["rsp_result"].get() == 0);
}

TEST_CASE("the array's results do not depend on its contents at power-up") {
  for (int seed = 1; seed <= 50; ++seed) {
    CAPTURE(seed);
    MontgomeryPaper array = array_of(seed % 10 == 0 ? 33 : 5, seed);
    check_random_power(array);
  }
}
