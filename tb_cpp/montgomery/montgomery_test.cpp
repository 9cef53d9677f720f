// pk_montgomery's modular arithmetic and RSA, against the reference.
#include "golden/modular.h"
#include "tb_cpp/montgomery/montgomery_support.h"
#include "tb_cpp/support/modular_support.h"

using golden::Int;
using golden::modular_power;
using golden::power_of_two;
using sim::Montgomery;
using sim::Status;
using tb::value_of;
using Operation = Montgomery::Operation;
using Slot = Montgomery::Slot;

namespace {

void check_cheap_operations(Montgomery& engine, const Int& a, const Int& b, const Int& m) {
  CAPTURE(a, b, m);
  const auto reply = engine.product(a, b, m);
  REQUIRE(value_of(reply) == golden::montgomery_product(a, b, m, reply.r_bits));
  REQUIRE(value_of(engine.add(a, b, m)) == (a + b) % m);
  REQUIRE(value_of(engine.subtract(a, b, m)) == (a + m - b) % m);
}

void check_all_operations(Montgomery& engine, const Int& a, const Int& b, const Int& m) {
  check_cheap_operations(engine, a, b, m);
  const Int exponent = tb::random_bits(8);
  const Int wide = tb::random_bits(16 * Montgomery::bytes_of(m));
  CAPTURE(a, b, m, exponent, wide);
  REQUIRE(value_of(engine.multiply(a, b, m)) == a * b % m);
  REQUIRE(value_of(engine.reduce(wide, m)) == wide % m);
  REQUIRE(value_of(engine.power(a, exponent, m, 8)) == modular_power(a, exponent, m));
  REQUIRE(value_of(engine.public_power(b, exponent, m)) == modular_power(b, exponent, m));
}

void check_signature(Montgomery& engine, const golden::RsaKey& key, const Int& input) {
  CAPTURE(key.p, key.q, input);
  CHECK(value_of(engine.rsa_private(input, key)) == modular_power(input, key.d, key.n));
}

}  // namespace

TEST_CASE("a tile multiplies limbs, or their differences") {
  constexpr int a_bits = 69, b_bits = 68, latency = 3;
  const bool difference = GENERATE(false, true);
  sim::Model tile{difference ? "montgomery_difference_tile" : "montgomery_tile"};
  const auto limb = [](int bits) {
    const int kind = tb::random_int(0, 3);
    return kind == 0 ? Int{0} : kind == 1 ? Int{power_of_two(bits) - 1} : tb::random_bits(bits);
  };

  std::vector<Int> expected;
  for (int cycle = 1; cycle < 5000; ++cycle) {
    const Int a = limb(a_bits), b = limb(b_bits), a_minus = limb(a_bits), b_minus = limb(b_bits);
    tile["a"].set(a);
    tile["b"].set(b);
    tile["a_minus"].set(a_minus);
    tile["b_minus"].set(b_minus);
    expected.push_back(difference ? Int{(a - a_minus) * (b - b_minus) + power_of_two(138) - 1}
                                  : Int{a * b});
    tile.tick();
    if (cycle >= latency)
      REQUIRE(tile["x"].get() + tile["y"].get() + tile["z"].get() == expected[cycle - latency]);
  }
}

TEST_CASE("a tiny array is right for every pair of operands of every modulus below 32") {
  auto engine = tb::montgomery_tiny.power_up();
  for (Int m = 3; m < 32; m += 2) {
    for (Int a = 0; a < m; ++a) {
      for (Int b = 0; b < m; ++b) {
        check_cheap_operations(engine, a, b, m);
        REQUIRE(value_of(engine.multiply(a, b, m)) == a * b % m);
      }
    }
  }
}

TEST_CASE("a tiny array is right for every modulus below 1,024") {
  auto engine = tb::montgomery_tiny.power_up();
  for (Int m = 3; m < 1024; m += 2) check_all_operations(engine, m - 1, tb::random_below(m), m);
}

TEST_CASE("a tiny array is right at every length") {
  auto engine = tb::montgomery_tiny.power_up();
  for (int bits = 2; bits <= tb::montgomery_tiny.max_bits; ++bits) {
    for (const Int& m : {tb::random_modulus(bits), Int{power_of_two(bits) - 1}}) {
      check_all_operations(engine, m - 1, tb::random_below(m), m);
    }
  }
}

TEST_CASE("the Montgomery engine is right at the lengths around its word boundaries") {
  const auto build = GENERATE(tb::montgomery_fast, tb::montgomery_lean);
  auto engine = build.power_up();
  for (int words = 1; words * build.word_bits < build.max_bits; ++words) {
    // The engine takes one more word eight bits before a word is full.
    for (const int offset : {-9, -8, -7, -1, 0, 1}) {
      const Int m = tb::random_modulus(words * build.word_bits + offset);
      const Int a = tb::random_below(m), b = tb::random_below(m);
      if (words <= 4) {
        check_all_operations(engine, a, b, m);
      } else if (offset == -8 || offset == -7) {
        check_cheap_operations(engine, a, b, m);
      }
    }
  }
  const Int m = tb::random_modulus(build.max_bits);
  check_all_operations(engine, m - 1, tb::random_below(m), m);
}

TEST_CASE("the Montgomery engine keeps the top carry, and reduces fully") {
  auto engine = GENERATE(tb::montgomery_fast, tb::montgomery_lean).power_up();
  for (const Int& m : {Int{power_of_two(1024) - 1}, Int{power_of_two(1023) + 1}, Int{3}}) {
    check_all_operations(engine, m - 1, m - 1, m);
  }
  CHECK(value_of(engine.power(3, 2, 9)) == 0);
  CHECK(value_of(engine.public_power(3, 2, 9)) == 0);
  CHECK(value_of(engine.multiply(3, 3, 9)) == 0);
  CHECK(value_of(engine.reduce(65535, 3)) == 0);
}

TEST_CASE("the Montgomery engine takes exponents of any length") {
  auto engine = GENERATE(tb::montgomery_fast, tb::montgomery_lean).power_up();
  const Int m = tb::random_modulus(80), base = tb::random_below(m);
  for (const Int& exponent : {Int{0}, Int{1}, tb::random_modulus(65), tb::random_modulus(4096)}) {
    CHECK(value_of(engine.power(base, exponent, m)) == modular_power(base, exponent, m));
    CHECK(value_of(engine.public_power(base, exponent, m)) == modular_power(base, exponent, m));
  }
  CHECK(value_of(engine.power(0, 0, m)) == 1);
  CHECK(value_of(engine.public_power(0, 0, m)) == 1);
}

TEST_CASE("a power's cycles depend on the stated lengths alone") {
  auto engine = GENERATE(tb::montgomery_fast, tb::montgomery_lean).power_up();
  constexpr int bytes = 70;
  std::optional<uint64_t> cycles;
  for (const int bits : {8 * bytes, 2, 8 * bytes - 1, 273, 100}) {
    for (const Int& exponent : {Int{0}, Int{0xffff}, tb::random_bits(16)}) {
      const Int m = tb::random_modulus(bits), base = tb::random_below(m);
      const auto response = engine.run(
          {Operation::power,
           bytes,
           2,
           0,
           {{Slot::modulus, m, bytes}, {Slot::a, base, bytes}, {Slot::exponent, exponent, 2}}});
      REQUIRE(response.status == Status::ok);
      CHECK(response.result == modular_power(base, exponent, m));
      CHECK(response.cycles == cycles.value_or(*response.cycles));
      cycles = response.cycles;
    }
  }
  CHECK(engine.power(2, 5, tb::random_modulus(200), 16).cycles < cycles);
}

TEST_CASE("the Montgomery engine refuses bad operands quickly, and works on") {
  const auto build = GENERATE(tb::montgomery_fast, tb::montgomery_lean, tb::montgomery_tiny);
  auto engine = build.power_up();
  const auto refuses = [&](const auto& reply, Status status) {
    CHECK(reply.status == status);
    CHECK(reply.cycles.value_or(0) < 1000);
    CHECK(value_of(engine.multiply(5, 6, 7)) == 2);
  };

  for (const Int& m : {Int{0}, Int{1}, Int{2}, power_of_two(100)}) {
    refuses(engine.product(0, 0, m), Status::bad_modulus);
    refuses(engine.add(0, 0, m), Status::bad_modulus);
    refuses(engine.reduce(0, m), Status::bad_modulus);
    refuses(engine.power(0, 1, m), Status::bad_modulus);
    refuses(engine.public_power(1000, 1, m), Status::bad_modulus);
  }
  const Int m = tb::random_modulus(100);
  for (const Int& operand : {m, Int{m + 1}, power_of_two(110), Int{-1}}) {
    refuses(engine.product(operand, 1, m), Status::out_of_range);
    refuses(engine.subtract(1, operand, m), Status::out_of_range);
    refuses(engine.power(operand, 1, m), Status::out_of_range);
  }
  refuses(engine.add(1, 1, power_of_two(build.max_bits) + 1), Status::out_of_range);

  const int max_bytes = build.max_bits / 8;
  refuses(engine.run({Operation::sum, 0}), Status::bad_modulus);
  refuses(engine.run({Operation::sum, max_bytes + 1}), Status::out_of_range);
  refuses(engine.run({Operation::power, 1, 0}), Status::out_of_range);
  refuses(engine.run({Operation::power_public, 1, max_bytes + 1}), Status::out_of_range);
  for (const int code : {10, 13, 14}) {
    refuses(engine.run({static_cast<Operation>(code), 1, 1}), Status::unsupported);
  }
}

TEST_CASE("RSA by CRT is right for primes in either order and of any lengths") {
  auto engine = GENERATE(tb::montgomery_fast, tb::montgomery_lean).power_up();
  for (const auto& [p_bits, q_bits] :
       {std::pair{264, 264}, {265, 265}, {300, 40}, {16, 290}, {88, 89}, {9, 8}}) {
    const auto key = tb::random_rsa_key(p_bits, q_bits);
    check_signature(engine, key, tb::random_below(key.n));
    check_signature(engine, *golden::rsa_key_from_primes(key.q, key.p, key.e, key.d), key.n - 1);
  }
  const auto key = tb::random_rsa_key(70, 70, 3);
  for (const Int& input : {Int{0}, Int{1}, key.p, key.q}) check_signature(engine, key, input);
}

TEST_CASE("a tiny array signs every input of a tiny key") {
  auto engine = tb::montgomery_tiny.power_up();
  const auto key = *golden::rsa_key_from_primes(11, 23, 3, 37);
  for (Int input = 0; input < key.n; ++input) check_signature(engine, key, input);
}

TEST_CASE("RSA's cycles are the same for every key and input of a length") {
  auto engine = GENERATE(tb::montgomery_fast, tb::montgomery_lean).power_up();
  engine.prepare_key(tb::random_rsa_key(280, 280));
  const auto cycles = engine.rsa_private(0, tb::random_rsa_key(280, 280)).cycles;
  std::optional<uint64_t> prepared;
  for (const int q_bits : {280, 279, 273}) {
    const auto key = tb::random_rsa_key(280, q_bits);
    const auto reply = engine.rsa_private(tb::random_below(key.n), key);
    CHECK(reply.status == Status::ok);
    CHECK(reply.cycles == cycles);
    const auto again = engine.rsa_private(tb::random_below(key.n), key).cycles;
    CHECK(again == prepared.value_or(*again));
    prepared = again;
  }
}

TEST_CASE("a corrupted CRT value is refused, and no signature comes out") {
  using golden::RsaKey;
  auto engine = GENERATE(tb::montgomery_fast, tb::montgomery_lean).power_up();
  const auto key = tb::random_rsa_key(160, 160);
  const Int input = tb::random_below(key.n);
  const Int earlier = value_of(engine.add(key.n - 2, 1, key.n));

  for (const auto member : {&RsaKey::dp, &RsaKey::dq, &RsaKey::q_inverse, &RsaKey::p, &RsaKey::q,
                            &RsaKey::e, &RsaKey::n}) {
    auto corrupted = key;
    corrupted.*member ^= power_of_two(tb::random_int(1, 15));
    CHECK(engine.rsa_private(input, corrupted).status == Status::bad_input);
    CHECK(engine.read_result(40) == earlier);
  }
  for (const auto member : {&RsaKey::p, &RsaKey::q, &RsaKey::n}) {
    auto even = key;
    even.*member += 1;
    CHECK(engine.rsa_private(input, even).status == Status::bad_modulus);
  }
  auto unit = key;
  unit.q = 1;
  CHECK(engine.rsa_private(input, unit).status == Status::bad_modulus);
  CHECK(engine.rsa_private(key.n, key).status == Status::out_of_range);

  check_signature(engine, key, input);
  for (const int prime_bytes : {0, 19, 41}) {
    CHECK(engine.run({Operation::rsa_private, 40, 3, prime_bytes}).status == Status::bad_input);
  }
}

TEST_CASE("RSA-2048 keeps within its budgets") {
  const auto key = tb::random_rsa_key(1024, 1024);
  const Int input = tb::random_below(key.n), signature = modular_power(input, key.d, key.n);

  auto fast = tb::montgomery_fast.power_up();
  const auto signing = fast.rsa_private(input, key);
  CHECK(value_of(signing) == signature);
  CHECK(*signing.cycles <= 180'000);
  const auto verifying = fast.public_power(signature, key.e, key.n);
  CHECK(value_of(verifying) == input);
  CHECK(*verifying.cycles <= 20'000);

  const auto lean = tb::montgomery_lean.power_up().rsa_private(input, key);
  CHECK(value_of(lean) == signature);
  CHECK(*lean.cycles * 18 <= 26'000'000);
}

TEST_CASE("RSA works at the longest modulus") {
  auto fast = tb::montgomery_fast.power_up();
  const auto key = tb::random_rsa_key(2048, 2048);
  check_signature(fast, key, tb::random_below(key.n));

  auto tiny = tb::montgomery_tiny.power_up();
  const auto lopsided = tb::random_rsa_key(112, 8);
  check_signature(tiny, lopsided, tb::random_below(lopsided.n));
}
