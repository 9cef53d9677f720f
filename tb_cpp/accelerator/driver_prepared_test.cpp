// The driver's calls on a fresh device and on a prepared one: their results and their cycles.
#include "golden/modular.h"
#include "sim/base/curve.h"
#include "tb_cpp/accelerator/accelerator_support.h"
#include "tb_cpp/support/modular_support.h"

using golden::Int;
using sim::Profile;

namespace {

// Each checks its result, and returns the engines' cycles.
struct Party {
  explicit Party(const std::string& name) : curve{sim::curve_named(name)} {}

  uint64_t sign(tb::Accelerator& on) const {
    const auto reply = on.sign(curve, d, digest, k);
    REQUIRE(reply.code == PK_OK);
    REQUIRE(std::array{reply.r, reply.s} == signature);
    return reply.cycles.value();
  }

  uint64_t verify(tb::Accelerator& on) const {
    const auto reply = on.verify(curve, q, digest, signature[0], signature[1]);
    REQUIRE(reply.code == PK_OK);
    return reply.cycles.value();
  }

  uint64_t agree(tb::Accelerator& on) const {
    const auto reply = on.ecdh(curve, k, q, false);
    REQUIRE(reply.value == curve.multiply(k, q).x);
    return reply.cycles.value();
  }

  const golden::Curve& curve;
  Int d = tb::random_secret(curve), k = tb::random_secret(curve);
  golden::Point q = curve.multiply(d, curve.generator);
  tb::Bytes digest = tb::random_bytes(32);
  std::array<Int, 2> signature = tb::ecdsa(curve, d, digest, k);
};

uint64_t rsa(tb::Accelerator& on, const golden::RsaKey& key, bool is_private) {
  const Int input = tb::random_below(key.n);
  const auto reply = is_private ? on.rsa_private(input, key) : on.rsa_public(input, key.e, key.n);
  REQUIRE(reply.value == golden::modular_power(input, is_private ? key.d : key.e, key.n));
  return reply.cycles.value();
}

}  // namespace

TEST_CASE("signatures keep within their budgets, at first and once prepared") {
  // A first call may take as long as in release 09f7f00, and on P-256 on `fast` much less.
  struct Row {
    const char* curve;
    Profile profile;
    uint64_t first_sign, first_verify, sign, verify;
  };
  const Row row = GENERATE(Row{"P-256", Profile::fast, 25'000, 25'000, 5'000, 16'600},
                           Row{"brainpoolP256r1", Profile::fast, 76'219, 85'699, 10'000, 35'800},
                           Row{"P-384", Profile::fast, 160'562, 186'291, 30'000, 115'000},
                           Row{"P-256", Profile::lean, 183'860, 217'445, 40'000, 140'000},
                           Row{"K-163", Profile::fast, 17'782, 16'613, 2'200, 3'200},
                           Row{"B-233", Profile::fast, 21'077, 21'037, 2'600, 4'400});
  CAPTURE(row.curve, name(row.profile));
  const Party party{row.curve};
  tb::Accelerator accelerator{sim::binary_field_of(party.curve), row.profile};

  CHECK(party.verify(accelerator) <= row.first_verify);
  accelerator.zeroize();
  CHECK(party.sign(accelerator) <= row.first_sign);
  const uint64_t second = party.sign(accelerator);

  accelerator.zeroize();
  REQUIRE(accelerator.prepare(party.curve).code == PK_OK);
  CHECK(party.verify(accelerator) <= row.verify);
  CHECK(party.sign(accelerator) == second);
  CHECK(second <= row.sign);
}

TEST_CASE("a first validation, which has no long scalar to gain on, is no slower than it was") {
  const auto& curve = golden::prime_curve("secp256k1");
  const auto reply = tb::Accelerator{}.validate(curve, curve.generator);
  CHECK(reply.code == PK_OK);
  CHECK(*reply.cycles <= 17'257);
}

TEST_CASE("on a binary curve, a bad nonce is told from a bad generator") {
  tb::Accelerator accelerator{163};
  const Party party{"B-163"};
  const Int wide = golden::power_of_two(165);
  CHECK(accelerator.sign(party.curve, 1, party.digest, wide).code == PK_BAD_NONCE);
  golden::BinaryCurve bad = golden::binary_curve("B-163");
  bad.generator.x += wide;
  CHECK(accelerator.sign(bad, 1, party.digest, 1).code == PK_OUT_OF_RANGE);

  sim::DriverNumber one{1}, r{0, 21}, s{0, 21};
  REQUIRE(pk_store_key(accelerator.device(), 0, sim::DriverNumber{wide}) == PK_OK);
  CHECK(pk_sign_with_nonce(accelerator.device(), &pk_b163, one, one, pk_stored_key(0), r.data(),
                           s.data()) == PK_BAD_NONCE);
}

TEST_CASE("P-256 and RSA do not evict each other, as in a TLS handshake") {
  tb::Accelerator accelerator;
  const Party party{"P-256"};
  const auto ours = tb::random_rsa_key(1024, 1024), theirs = tb::random_rsa_key(1024, 1024);
  CHECK(rsa(accelerator, theirs, false) <= 9'683);
  CHECK(rsa(accelerator, ours, true) <= 111'533);

  accelerator.zeroize();
  REQUIRE(accelerator.prepare(party.curve).code == PK_OK);
  REQUIRE(accelerator.prepare_key(ours).code == PK_OK);
  REQUIRE(accelerator.prepare_modulus(theirs.n).code == PK_OK);
  for (int round = 0; round < 2; ++round) {
    CHECK(accelerator.generate_key(party.curve).cycles <= 5'000);
    CHECK(rsa(accelerator, theirs, false) <= 4'150);
    CHECK(party.agree(accelerator) <= 16'000);
    CHECK(party.verify(accelerator) <= 16'600);
    CHECK(accelerator.power(3, 5, tb::random_modulus(2048)).code == PK_OK);
    CHECK(party.sign(accelerator) <= 5'000);
    CHECK(accelerator.sign(party.curve, party.d, party.digest).cycles <= 5'000);
    CHECK(rsa(accelerator, ours, true) <= 101'600);
  }
}

TEST_CASE("an abort or a zeroize in a preparation leaves the next call right") {
  tb::Accelerator accelerator;
  pk_device* device = accelerator.device();
  const Party party{"P-256"};
  const auto cycles = static_cast<int>(accelerator.prepare(party.curve).cycles.value());
  for (int round = 0; round < 8; ++round) {
    accelerator.zeroize();
    pk_defer(device);
    REQUIRE(pk_prepare_curve(device, &pk_p256) == PK_PENDING);
    accelerator.port().idle(tb::random_int(round * cycles / 8, (round + 1) * cycles / 8));
    REQUIRE((round % 3 == 0 ? pk_zeroize : pk_abort)(device) == PK_OK);
    round % 2 == 0 ? party.sign(accelerator) : party.verify(accelerator);
  }
}

TEST_CASE("preparing names what is wrong, and takes stored keys") {
  tb::Accelerator accelerator;
  pk_device* device = accelerator.device();
  golden::PrimeCurve curve = golden::prime_curve("P-192");
  curve.generator.y += 1;
  CHECK(accelerator.prepare(curve).code == PK_NOT_ON_CURVE);
  CHECK(accelerator.prepare(golden::binary_curve("B-233")).code == PK_UNSUPPORTED);
  CHECK(accelerator.prepare_modulus(10).code == PK_BAD_MODULUS);
  const golden::RsaKey key = tb::small_rsa_key();
  auto even = key;
  even.q += 1;
  CHECK(accelerator.prepare_key(even).code == PK_BAD_MODULUS);

  const sim::DriverNumber n{key.n}, e{key.e}, dp{key.dp}, dq{key.dq}, q_inverse{key.q_inverse};
  REQUIRE(pk_store_key(device, 0, sim::DriverNumber{key.p}) == PK_OK);
  REQUIRE(pk_store_key(device, 1, sim::DriverNumber{key.q}) == PK_OK);
  const pk_rsa_key stored{n, e, pk_stored_key(0), pk_stored_key(1), dp, dq, q_inverse};
  REQUIRE(pk_prepare_rsa_key(device, &stored) == PK_OK);
  CHECK(rsa(accelerator, key, true) == rsa(accelerator, key, true));
}

// These are also the programs that the driver of release 09f7f00 writes.
TEST_CASE("without the protocols' operations, the driver signs and verifies in plain steps") {
  const Party party{GENERATE("P-256", "brainpoolP160r1", "K-163", "B-163")};
  CAPTURE(party.curve.name);
  tb::Accelerator accelerator{163};
  accelerator.device()->capabilities &= ~(1U << PK_CAPABILITIES_PROTOCOLS);
  party.sign(accelerator);
  party.verify(accelerator);
  party.agree(accelerator);
  const auto pair = accelerator.generate_key(party.curve);
  CHECK(pair.point == party.curve.multiply(pair.value, party.curve.generator));
  CHECK(accelerator
            .verify(party.curve, pair.point, party.digest, party.signature[0], party.signature[1])
            .code == PK_BAD_SIGNATURE);
  CHECK(accelerator.sign(party.curve, party.d, party.digest, 0).code == PK_BAD_NONCE);
  CHECK(accelerator.sign(party.curve, 0, party.digest, 1).code == PK_OUT_OF_RANGE);
}
