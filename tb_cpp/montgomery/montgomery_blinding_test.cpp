// The blinded operations, at the Montgomery engine's own ports.
#include <set>

#include "golden/ed25519.h"
#include "tb_cpp/montgomery/montgomery_support.h"
#include "tb_cpp/support/key_support.h"

using golden::Int;
using golden::power_of_two;
using golden::PrimeCurve;
using sim::Montgomery;
using sim::Status;
using tb::gives;
using tb::random_string;
using Operation = Montgomery::Operation;
using Slot = Montgomery::Slot;

namespace {

Montgomery& blinded(Montgomery& engine) {
  engine.blind(tb::random_bits(512));
  return engine;
}

Montgomery::Response multiply(Montgomery& engine, Operation operation, const PrimeCurve& curve,
                              const Int& k, const golden::Point& point) {
  const int bytes = Montgomery::bytes_of(curve.p);
  return engine.run({.operation = operation,
                     .mod_bytes = bytes,
                     .operands = {{Slot::modulus, curve.p, bytes},
                                  {Slot::curve_a, curve.a, bytes},
                                  {Slot::curve_b, curve.b, bytes},
                                  {Slot::order, curve.order, bytes},
                                  {Slot::k, k, bytes},
                                  {Slot::x, point.x, bytes},
                                  {Slot::y, point.y, bytes}}});
}

uint64_t check_multiple(Montgomery& engine, Operation operation, const PrimeCurve& curve,
                        const Int& k, const golden::Point& point) {
  const auto response = multiply(blinded(engine), operation, curve, k, point);
  CAPTURE(k);
  REQUIRE(response.status == Status::ok);
  REQUIRE(golden::Point{response.result, response.result_y, response.infinity} ==
          curve.multiply(k, point));
  return response.cycles.value();
}

uint64_t sign(Montgomery& engine, const PrimeCurve& curve) {
  return tb::check_signature(engine, curve, tb::random_secret(curve), tb::random_secret(curve),
                             tb::random_bits(curve.bits()))
      .cycles.value();
}

Montgomery::Response run(Montgomery& engine, Operation operation,
                         const std::map<Slot, std::string>& strings) {
  return engine.run(Montgomery::request_25519(operation, strings));
}

uint64_t commit(Montgomery& engine, const std::string& a) {
  const std::string nonce = random_string(64);
  const auto response =
      run(engine, Operation::ed25519_commit, {{Slot::private_key, a}, {Slot::nonce, nonce}});
  REQUIRE(golden::to_little_endian(response.result_y) == golden::ed25519_public_point(a));
  return gives(response, golden::ed25519_commitment(nonce));
}

}  // namespace

TEST_CASE("blinded points and signatures are the plain ones, in the same cycles for every secret") {
  const auto [build, name] = GENERATE(
      table<tb::MontgomeryBuild, std::string>({{tb::montgomery_fast, "P-256"},
                                               {tb::montgomery_fast, "brainpoolP160r1"},
                                               {tb::montgomery_fast, "P-521"},
                                               {tb::montgomery_lean, "P-192"},
                                               {tb::montgomery_plain, "brainpoolP160r1"}}));
  CAPTURE(build.model, name);
  const PrimeCurve& curve = golden::prime_curve(name);
  Montgomery engine = build.power_up();
  const golden::Point q = curve.multiply(tb::random_secret(curve), curve.generator);

  sign(blinded(engine), curve);
  const uint64_t signing = sign(blinded(engine), curve);
  CHECK(sign(blinded(engine), curve) == signing);

  std::set<uint64_t> of_point, of_base;
  for (const Int& k : {Int{0}, Int{curve.order - 1}, tb::random_secret(curve)}) {
    of_point.insert(check_multiple(engine, Operation::blinded_multiply, curve, k, q));
    of_base.insert(
        check_multiple(engine, Operation::blinded_base_multiply, curve, k, curve.generator));
  }
  CHECK((of_point.size() == 1 && of_base.size() == 1));
}

TEST_CASE("the blinded scalar is k plus a multiple of n that has more than half of n's bits") {
  Montgomery engine = tb::montgomery_fast.power_up();
  for (const int bytes : {21, 32, 72}) {
    const int mask_bytes = bytes / 2 + 2;
    for (const bool ones : {false, true}) {
      const auto number = [&](int length) {
        return ones ? Int{power_of_two(8 * length) - 1} : tb::random_bits(8 * length);
      };
      const Int k = number(bytes), n = number(bytes), random = number(64);
      engine.blind(random);
      REQUIRE(engine
                  .run({.operation = Operation::blinded_scalar,
                        .mod_bytes = bytes,
                        .operands = {{Slot::k, k, bytes}, {Slot::order, n, bytes}}})
                  .status == Status::ok);
      CHECK(engine.read_result(bytes + mask_bytes) % power_of_two(8 * (bytes + mask_bytes)) ==
            k + random % power_of_two(8 * mask_bytes) * n);
    }
  }
}

TEST_CASE("plain and blinded combs take turns, and neither is used for the other's scalars") {
  Montgomery engine = tb::montgomery_fast.power_up();
  const PrimeCurve& curve = golden::prime_curve("P-256");
  const std::string a = random_string(32);
  sign(engine, curve);
  commit(engine, a);
  const uint64_t plain_sign = sign(engine, curve), plain_commit = commit(engine, a);

  sign(blinded(engine), curve);
  commit(blinded(engine), a);
  const uint64_t blinded_sign = sign(blinded(engine), curve);
  CHECK(blinded_sign < 2 * plain_sign);
  CHECK(commit(blinded(engine), a) < 2 * plain_commit);
  const Int k = tb::random_secret(curve);
  CHECK(engine.multiply_base(curve, k).point == curve.multiply(k, curve.generator));
  CHECK(sign(blinded(engine), curve) == blinded_sign);

  CHECK(sign(engine, curve) > blinded_sign);
  CHECK(sign(engine, curve) == plain_sign);
  commit(engine, a);
  CHECK(commit(engine, a) == plain_commit);
}

TEST_CASE("a blinded Edwards comb evicts the comb of numbers as long as its scalars") {
  Montgomery engine = tb::montgomery_fast.power_up();
  Int p = power_of_two(399);
  mpz_nextprime(p.get_mpz_t(), p.get_mpz_t());
  PrimeCurve curve{p, 1, 1};
  curve.generator = {0, 1};
  engine.prepare(curve);
  commit(blinded(engine), random_string(32));
  const Int k = tb::random_bits(399);
  CHECK(engine.multiply_base(curve, k).point == curve.multiply(k, curve.generator));
}

TEST_CASE("blinded X25519 and Ed25519 give the plain results, and the twist is refused") {
  const auto build = GENERATE(tb::montgomery_fast, tb::montgomery_lean, tb::montgomery_plain);
  CAPTURE(build.model);
  Montgomery engine = build.power_up();
  const auto exchange = [&](const std::string& k, const std::string& u) {
    return run(blinded(engine), Operation::x25519, {{Slot::k, k}, {Slot::point, u}});
  };
  const std::string a = random_string(32), peer = golden::x25519_base(random_string(32));
  const uint64_t cycles = gives(exchange(a, peer), golden::x25519(a, peer));
  CHECK(exchange(a, golden::to_little_endian(2)).status == Status::not_on_curve);

  gives(run(blinded(engine), Operation::x25519_base, {{Slot::k, a}}), golden::x25519_base(a));
  commit(blinded(engine), a);
  const std::string nonce = random_string(64), challenge = random_string(64);
  const auto respond = [&](const std::string& again) {
    return run(blinded(engine), Operation::ed25519_respond,
               {{Slot::private_key, a},
                {Slot::nonce, nonce},
                {Slot::second_pass, again},
                {Slot::digest, challenge}});
  };
  gives(respond(nonce), golden::ed25519_response(a, nonce, challenge));
  CHECK(respond(random_string(64)).rejected);
  if (build.model != tb::montgomery_fast.model) return;

  const Int& p = golden::edwards25519::p();
  std::vector<Int> coordinates{0, 1, p - 1, p, p + 1, power_of_two(255) + 9};
  for (int i = 0; i < 12; ++i) coordinates.push_back(tb::random_bits(256));
  for (const Int& given : coordinates) {
    const Int u = given % power_of_two(255), v = (u * u * u + 486662 * u * u + u) % p;
    const std::string k = given == 1 ? std::string(32, '\xff') : random_string(32);
    const auto response = exchange(k, golden::to_little_endian(given));
    CAPTURE(given);
    if (mpz_legendre(v.get_mpz_t(), p.get_mpz_t()) < 0) {
      CHECK(response.status == Status::not_on_curve);
    } else {
      CHECK(gives(response, golden::x25519(k, golden::to_little_endian(given))) == cycles);
    }
  }

  // The largest multiplier still fits the ladder.
  engine.blind(power_of_two(512) - 1);
  const std::string ones(32, '\xff');
  gives(run(engine, Operation::x25519, {{Slot::k, ones}, {Slot::point, peer}}),
        golden::x25519(ones, peer));
}

TEST_CASE("blinded RSA gives the plain result for any e, and still refuses a faulty key") {
  const auto build = GENERATE(tb::montgomery_fast, tb::montgomery_lean);
  const auto [p_bits, q_bits, e] = GENERATE(table<int, int, Int>(
      {{256, 256, 65537}, {80, 80, 3}, {72, 264, 17}, {272, 136, power_of_two(89) - 1}}));
  CAPTURE(build.model, p_bits, q_bits, e);
  Montgomery engine = build.power_up();
  golden::RsaKey key = tb::random_rsa_key(p_bits, q_bits, e);
  engine.prepare_key(key);
  std::set<uint64_t> cycles;
  for (const Int& input : {Int{0}, Int{1}, key.p, Int{key.n - 1}, tb::random_below(key.n)}) {
    const auto reply = blinded(engine).rsa_private(input, key);
    CHECK(tb::value_of(reply) == golden::rsa_private(input, key));
    cycles.insert(reply.cycles.value());
  }
  CHECK(cycles.size() == 1);
  key.dq ^= 2;
  CHECK(blinded(engine).rsa_private(2, key).status == Status::bad_input);
}

TEST_CASE("what cannot be blinded is refused, and BLIND lasts for one request") {
  Montgomery engine = tb::montgomery_fast.power_up();
  const PrimeCurve& curve = golden::prime_curve("P-192");
  const auto unarmed = [&](Montgomery& target) {
    return multiply(target, Operation::blinded_multiply, curve, 1, curve.generator).status;
  };
  CHECK(unarmed(engine) == Status::unsupported);
  CHECK(tb::value_of(blinded(engine).add(2, 3, 7)) == 5);
  CHECK(unarmed(engine) == Status::unsupported);
  blinded(engine).model().reset();
  CHECK(unarmed(engine) == Status::unsupported);

  const PrimeCurve toy = tb::curve_with_generator(97, 2, 3, 5);
  CHECK(blinded(engine).sign(toy, 1, 1, 1).status == Status::unsupported);
  for (const auto& [p_bits, q_bits] : {std::pair{64, 256}, {256, 64}, {72, 72}}) {
    CHECK(blinded(engine).rsa_private(2, tb::random_rsa_key(p_bits, q_bits)).status ==
          Status::unsupported);
  }

  Montgomery without = tb::montgomery_curves.power_up();
  CHECK(without.run({Operation::blind}).status == Status::unsupported);
  CHECK(unarmed(without) == Status::unsupported);
}
