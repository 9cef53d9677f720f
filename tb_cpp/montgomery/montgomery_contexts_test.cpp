// What the Montgomery engine keeps between requests is never stale, and never half built.
#include "golden/modular.h"
#include "tb_cpp/montgomery/montgomery_support.h"
#include "tb_cpp/support/key_support.h"
#include "tb_cpp/support/modular_support.h"

using golden::Int;
using golden::PrimeCurve;
using sim::Montgomery;
using sim::Status;
using tb::curve_with_generator;
using tb::value_of;
using Operation = Montgomery::Operation;
using Slot = Montgomery::Slot;

namespace {

uint64_t check_private(Montgomery& engine, const golden::RsaKey& key) {
  const Int input = tb::random_below(key.n);
  const auto reply = engine.rsa_private(input, key);
  REQUIRE(value_of(reply) == golden::modular_power(input, key.d, key.n));
  return reply.cycles.value();
}

uint64_t check_public(Montgomery& engine, const Int& m) {
  const Int input = tb::random_below(m);
  const auto reply = engine.public_power(input, 65537, m);
  REQUIRE(value_of(reply) == golden::modular_power(input, 65537, m));
  return reply.cycles.value();
}

uint64_t check_curve(Montgomery& engine, const PrimeCurve& curve) {
  const auto scalar = [&] { return tb::random_secret(curve); };
  return tb::check_signature(engine, curve, scalar(), scalar(), scalar()).cycles.value();
}

// Among these are pairs that differ in p alone, in a, in b, in G's y, and in G.
std::vector<PrimeCurve> neighbours() {
  std::vector<PrimeCurve> curves{
      curve_with_generator(17, 2, 2, 19), curve_with_generator(23, 1, 19, 19),
      curve_with_generator(23, 1, 4, 29), curve_with_generator(23, 22, 4, 31),
      curve_with_generator(29, 1, 4, 11)};
  curves.push_back(curves.back());
  curves.back().generator = curves.back().negate(curves.back().generator);
  curves.push_back(curves.back());
  curves.back().generator = curves.back().multiply(2, curves.back().generator);
  return curves;
}

// Cuts the request short at so many moments, by a reset and by a zeroize after one. `after` must
// then get right answers, and `before` leaves another context of the same kind.
void interrupt(Montgomery& engine, const Montgomery::Request& request, uint64_t stride,
               const std::function<void()>& before, const std::function<void()>& after) {
  before();
  const uint64_t cycles = engine.run(request).cycles.value();
  for (uint64_t cut = 0; cut <= cycles;
       cut += tb::random_int(1, static_cast<int>(2 * stride - 1))) {
    CAPTURE(cut);
    before();
    engine.start(request);
    for (uint64_t i = 0; i < cut; ++i) engine.model().tick();
    engine.model().reset();
    if (tb::random_int(0, 9) == 0) REQUIRE(engine.run({Operation::zeroize}).status == Status::ok);
    tb::random_int(0, 1) == 0 ? before() : after();
  }
}

}  // namespace

TEST_CASE("a kept curve gives way to any other of its length") {
  auto engine = tb::montgomery_tiny.power_up();
  const auto curves = neighbours();
  for (const PrimeCurve& curve : curves) check_curve(engine, curve);
  for (int round = 0; round < 60; ++round) {
    const PrimeCurve& curve = curves[tb::random_int(0, static_cast<int>(curves.size()) - 1)];
    const Int k = tb::random_bits(4);
    CAPTURE(round, curve.p, curve.a, curve.b, curve.generator, k);
    if (round % 3 == 0) check_curve(engine, curve);
    REQUIRE(engine.multiply_base(curve, k).point == curve.multiply(k, curve.generator));
  }
}

TEST_CASE("the fold is for its own prime alone") {
  auto engine = tb::montgomery_fast.power_up();
  for (const char* name : {"P-256", "secp256k1", "P-256", "brainpoolP256r1", "P-384", "P-256"}) {
    const auto& curve = golden::prime_curve(name);
    const Int k = tb::random_bits(256);
    CHECK(engine.multiply(curve, k, curve.generator).point == curve.multiply(k, curve.generator));
  }
  // Stated with leading zeros, it is one word, and then two.
  const auto& curve = golden::prime_curve("P-256");
  for (const int bytes : {33, 34, 32}) {
    const auto response = engine.run({Operation::point_multiply,
                                      bytes,
                                      1,
                                      0,
                                      {{Slot::modulus, curve.p, bytes},
                                       {Slot::curve_a, curve.a, bytes},
                                       {Slot::curve_b, curve.b, bytes},
                                       {Slot::x, curve.generator.x, bytes},
                                       {Slot::y, curve.generator.y, bytes},
                                       {Slot::k, 201, 1}}});
    CHECK(response.result == curve.multiply(201, curve.generator).x);
  }
}

TEST_CASE("a refused curve is not kept, and spoils no other") {
  auto engine = tb::montgomery_tiny.power_up();
  const PrimeCurve curve = curve_with_generator(17, 2, 2, 19);
  const auto multiply = [&](int p, int a, int b, int x, int y) {
    return engine
        .run({Operation::point_multiply,
              1,
              1,
              0,
              {{Slot::modulus, p, 1},
               {Slot::curve_a, a, 1},
               {Slot::curve_b, b, 1},
               {Slot::x, x, 1},
               {Slot::y, y, 1},
               {Slot::k, 2, 1}}})
        .status;
  };
  for (int round = 0; round < 4; ++round) {
    if (round == 2) check_curve(engine, curve);
    CHECK(multiply(17, 14, 2, 2, 2) == Status::bad_input);
    CHECK(multiply(17, 14, 2, 2, 2) == Status::bad_input);
    CHECK(multiply(253, 1, 1, 0, 1) == Status::bad_modulus);
    CHECK(multiply(253, 1, 1, 0, 1) == Status::bad_modulus);
  }
  check_curve(engine, curve);
}

TEST_CASE("a kept RSA key or modulus gives way to any other, and to itself at another length") {
  auto engine = tb::montgomery_tiny.power_up();
  const auto key = tb::random_rsa_key(40, 40);
  const uint64_t first = check_private(engine, key), kept = check_private(engine, key);
  CHECK(kept < first);

  // A key that shares a number with the kept one takes as long as any other.
  const uint64_t other = check_private(engine, tb::random_rsa_key(40, 40));
  check_private(engine, key);
  CHECK(check_private(engine, *golden::rsa_key_from_primes(key.q, key.p, key.e, key.d)) == other);
  for (const auto member : {&golden::RsaKey::n, &golden::RsaKey::p, &golden::RsaKey::q}) {
    check_private(engine, key);
    auto changed = key;
    changed.*member ^= golden::power_of_two(tb::random_int(1, 30));
    CHECK(engine.rsa_private(2, changed).status == Status::bad_input);
  }

  for (int bit = 1; bit < 79; ++bit) check_public(engine, key.n ^ golden::power_of_two(bit));
  for (const int bytes : {10, 11, 15, 10}) {
    for (const int prime_bytes : {8, 10}) {
      const auto response = engine.run({Operation::rsa_private,
                                        bytes,
                                        3,
                                        prime_bytes,
                                        {{Slot::modulus, key.n, bytes},
                                         {Slot::a, 2, bytes},
                                         {Slot::exponent, key.e, 3},
                                         {Slot::prime_p, key.p, 10},
                                         {Slot::prime_q, key.q, 10},
                                         {Slot::dp, key.dp, 10},
                                         {Slot::dq, key.dq, 10},
                                         {Slot::q_inverse, key.q_inverse, 10}}});
      CHECK(response.result == golden::modular_power(2, key.d, key.n));
    }
    CHECK(engine.run({Operation::power_public, bytes, 3}).result ==
          golden::modular_power(2, key.e, key.n));
  }
}

TEST_CASE("a reset or a zeroize in the preparation of a curve leaves nothing half built") {
  auto engine = tb::montgomery_tiny.power_up();
  const auto curves = neighbours();
  const PrimeCurve &old = curves[2], &next = curves[3];
  const Montgomery::Request request{Operation::prepare_curve,
                                    1,
                                    0,
                                    0,
                                    {{Slot::modulus, next.p, 1},
                                     {Slot::curve_a, next.a, 1},
                                     {Slot::curve_b, next.b, 1},
                                     {Slot::x, next.generator.x, 1},
                                     {Slot::y, next.generator.y, 1}}};
  interrupt(
      engine, request, 200, [&] { check_curve(engine, old); }, [&] { check_curve(engine, next); });
}

TEST_CASE("a reset or a zeroize in the preparation of an RSA key leaves nothing half built") {
  auto engine = tb::montgomery_tiny.power_up();
  const auto old = tb::random_rsa_key(12, 12), next = tb::random_rsa_key(12, 12);
  const std::vector<Montgomery::Operand> operands{{Slot::modulus, next.n, 3},
                                                  {Slot::prime_p, next.p, 2},
                                                  {Slot::prime_q, next.q, 2},
                                                  {Slot::a, 0, 3},
                                                  {Slot::exponent, 0, 1}};
  interrupt(
      engine, {Operation::prepare_key, 3, 0, 2, operands}, 20, [&] { check_private(engine, old); },
      [&] { check_private(engine, next); });
  interrupt(
      engine, {Operation::power_public, 3, 1, 0, operands}, 5, [&] { check_public(engine, old.n); },
      [&] { check_public(engine, next.n); });
}

TEST_CASE("a zeroize drops every context") {
  auto engine = tb::montgomery_tiny.power_up();
  const auto key = tb::random_rsa_key(20, 20);
  const PrimeCurve curve = curve_with_generator(23, 1, 4, 29);
  const auto cycles = [&] {
    return std::pair{check_private(engine, key), check_public(engine, key.n)};
  };
  const auto first = cycles();
  check_curve(engine, curve);
  CHECK(cycles() != first);
  REQUIRE(engine.run({Operation::zeroize}).status == Status::ok);
  CHECK(cycles() == first);
  check_curve(engine, curve);
}
