// What sim::ModularEngine promises, on every profile.
#include "golden/modular.h"
#include "sim/backend.h"
#include "sim/openssl/key.h"
#include "sim/protocols/pkcs1.h"
#include "tb_cpp/support/modular_support.h"
#include "tb_cpp/support/support.h"

using golden::Int;
using golden::power_of_two;
using sim::ModularEngine;
using sim::Profile;
using sim::Status;

namespace {

Int value_of(const sim::ModularReply& reply) {
  CHECK(reply.status == Status::ok);
  return reply.value;
}

void check_product(ModularEngine& engine, const Int& a, const Int& b, const Int& m) {
  CAPTURE(a, b, m);
  const auto reply = engine.product(a, b, m);
  CHECK(value_of(reply) < m * (engine.takes_unreduced_operands() ? 2 : 1));
  CHECK(reply.value % m == golden::montgomery_product(a, b, m, reply.r_bits));
}

// Both kinds of power, at the exponent's own length.
void check_power(ModularEngine& engine, const Int& base, const Int& exponent, const Int& m) {
  CAPTURE(base, exponent, m);
  const Int expected = golden::modular_power(base, exponent, m);
  const int bits = std::max(golden::bit_length(exponent), 1);
  CHECK(value_of(engine.power(base, exponent, m, bits)) == expected);
  CHECK(value_of(engine.public_power(base, exponent, m)) == expected);
}

std::unique_ptr<sim::ModularEngine> engine_of(sim::Profile profile) {
  return sim::engine_for<sim::ModularEngine>({sim::Operation::modular, profile});
}

}  // namespace

TEST_CASE("one modular engine serves moduli of all lengths in turn") {
  const Profile profile = GENERATE(from_range(tb::modular_profiles));
  INFO(name(profile));
  const auto engine = engine_of(profile);
  for (const int bits : {4096, 2,    510,  511,  512,  3,    526, 527,  1022, 1023, 1024,
                         17,   1038, 1039, 2046, 2047, 2048, 64,  2062, 2063, 3072, 4095}) {
    const Int m = tb::random_modulus(bits);
    check_product(*engine, tb::random_below(m), tb::random_below(m), m);
    check_product(*engine, m - 1, m - 1, m);
    check_product(*engine, 1, 0, m);
    check_power(*engine, tb::random_below(m), 0b110, m);
  }
}

TEST_CASE("the modular engines keep the top carry") {
  const Profile profile = GENERATE(from_range(tb::modular_profiles));
  INFO(name(profile));
  const auto engine = engine_of(profile);
  for (const Int& m : {Int{power_of_two(1024) - 1}, Int{power_of_two(1023) + 1}, Int{3},
                       Int{power_of_two(4096) - 1}}) {
    check_product(*engine, m - 1, m - 1, m);
    check_power(*engine, m - 1, 7, m);
    check_power(*engine, m - 2, 6, m);
  }
}

TEST_CASE("the modular engines take exponents of 0, 1, 65 bits, and longer than the modulus") {
  const Profile profile = GENERATE(from_range(tb::modular_profiles));
  INFO(name(profile));
  const auto engine = engine_of(profile);
  const Int m = tb::random_modulus(100), base = tb::random_below(m);
  for (const Int& exponent :
       {Int{0}, Int{1}, power_of_two(64), tb::random_modulus(65), tb::random_modulus(101)}) {
    check_power(*engine, base, exponent, m);
    check_power(*engine, 0, exponent, m);
  }
  const Int longest = tb::random_modulus(4096);
  CHECK(value_of(engine->power(base, longest, m)) == golden::modular_power(base, longest, m));
}

TEST_CASE("3^2 mod 9 is 0, not 9") {
  const Profile profile = GENERATE(from_range(tb::modular_profiles));
  INFO(name(profile));
  const auto engine = engine_of(profile);
  CHECK(value_of(engine->power(3, 2, 9)) == 0);
  CHECK(value_of(engine->public_power(3, 2, 9)) == 0);
  const Int root = tb::random_modulus(300);
  check_power(*engine, root, 3, root * root);
}

TEST_CASE("the cycles of a secret power depend on the lengths alone") {
  const Profile profile = GENERATE(from_range(tb::modular_profiles));
  INFO(name(profile));
  const auto engine = engine_of(profile);
  const Int m = tb::random_modulus(128);
  const auto cycles = engine->power(0, 0, m).cycles;
  CHECK(cycles.has_value() == (profile != Profile::golden));
  for (const Int& exponent : {Int{1}, power_of_two(127), Int{power_of_two(128) - 1}}) {
    const Int other = tb::random_modulus(128);
    CHECK(engine->power(tb::random_below(other), exponent, other).cycles == cycles);
  }
  CHECK(engine->power(2, power_of_two(128), m).cycles ==
        engine->power(2, power_of_two(192) - 1, m).cycles);
  if (cycles) CHECK(*engine->public_power(2, 3, m).cycles < *cycles);
}

TEST_CASE("the modular engines refuse bad operands by name, and then work") {
  const Profile profile = GENERATE(from_range(tb::modular_profiles));
  INFO(name(profile));
  const auto engine = engine_of(profile);
  const auto check_refusal = [&](const Int& operand, const Int& m, Status status) {
    CAPTURE(operand, m);
    CHECK(engine->product(operand * 2, 0, m).status == status);
    CHECK(engine->product(0, operand * 2, m).status == status);
    CHECK(engine->power(operand, 3, m).status == status);
    CHECK(engine->public_power(operand, 3, m).status == status);
    check_power(*engine, 5, 3, 13);
  };
  for (const Int& m : {Int{0}, Int{1}, Int{2}, Int{tb::random_modulus(1024) - 1}}) {
    check_refusal(0, m, Status::bad_modulus);
  }
  check_refusal(0, power_of_two(4096), Status::out_of_range);
  check_refusal(0, power_of_two(4096) + 1, Status::out_of_range);
  check_refusal(0, -3, Status::out_of_range);
  const Int m = tb::random_modulus(200);
  for (const Int& operand : {m, power_of_two(200), power_of_two(1000), power_of_two(4094),
                             power_of_two(4096), Int{-1}}) {
    check_refusal(operand, m, Status::out_of_range);
  }
  CHECK((engine->product(m, 1, m).status == Status::ok) == engine->takes_unreduced_operands());

  CHECK(engine->power(2, power_of_two(4096), m).status == Status::out_of_range);
  CHECK(engine->public_power(2, power_of_two(4096), m).status == Status::out_of_range);
  CHECK(engine->power(2, 8, m, 3).status == Status::out_of_range);
  CHECK(engine->power(2, 8, m, 4097).status == Status::out_of_range);
}

TEST_CASE("RSA signatures are OpenSSL's, with p < q and with primes of unequal length") {
  const Profile profile = GENERATE(from_range(tb::modular_profiles));
  INFO(name(profile));
  const auto engine = engine_of(profile);
  golden::RsaKey balanced = tb::random_rsa_key(256, 256);
  balanced = *golden::rsa_key_from_primes(std::min(balanced.p, balanced.q),
                                          std::max(balanced.p, balanced.q), balanced.e, balanced.d);
  for (const auto& key :
       {balanced, tb::random_rsa_key(112, 400), tb::random_rsa_key(400, 112, 3)}) {
    CAPTURE(key.p, key.q);
    CHECK(value_of(engine->rsa_private(sim::pkcs1_encode("SHA256", "message", 512), key)) ==
          sim::openssl::Key::rsa(key).rsa_signature("SHA256", "message"));
  }
}

TEST_CASE("the RSA private operation takes the inputs at its edges, in the same cycles") {
  const Profile profile = GENERATE(from_range(tb::modular_profiles));
  INFO(name(profile));
  const auto engine = engine_of(profile);
  const golden::RsaKey key = tb::random_rsa_key(64, 64);
  const golden::RsaKey other = tb::random_rsa_key(64, 64);
  engine->prepare_key(other);
  const auto cycles = engine->rsa_private(2, other).cycles;
  engine->prepare_key(key);
  for (const Int& input : {Int{0}, Int{1}, key.p, key.q, Int{key.n - 1}}) {
    const auto reply = engine->rsa_private(input, key);
    CHECK(value_of(reply) == golden::modular_power(input, key.d, key.n));
    CHECK(reply.cycles == cycles);
  }
  CHECK(engine->rsa_private(key.n, key).status == Status::out_of_range);
}

TEST_CASE("a faulty RSA result is never released") {
  const Profile profile = GENERATE(from_range(tb::modular_profiles));
  INFO(name(profile));
  const auto engine = engine_of(profile);
  using golden::RsaKey;
  const RsaKey key = tb::random_rsa_key(64, 64);
  const Int input = tb::random_below(key.n);
  const auto parts_in_use =
      profile == Profile::paper
          ? std::vector{&RsaKey::d}
          : std::vector{&RsaKey::p, &RsaKey::q, &RsaKey::dp, &RsaKey::dq, &RsaKey::q_inverse};
  for (const auto part : parts_in_use) {
    RsaKey faulty = key;
    faulty.*part ^= 0x100;
    const auto reply = engine->rsa_private(input, faulty);
    CHECK(reply.status == Status::bad_input);
    CHECK(reply.value == 0);
  }
  CHECK(value_of(engine->rsa_private(input, key)) == golden::rsa_private(input, key));
}
