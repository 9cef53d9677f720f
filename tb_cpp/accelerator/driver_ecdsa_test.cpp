// ECDSA with the nonce of RFC 6979, decompression, and the curves beyond NIST's, through the
// driver.
#include <set>

#include "golden/compression.h"
#include "golden/sha2.h"
#include "sim/base/curve.h"
#include "sim/protocols/rfc6979.h"
#include "tb_cpp/accelerator/accelerator_support.h"
#include "tb_cpp/support/rfc_vectors.h"

using golden::Int;
using golden::Signature;
using sim::DriverNumber;
using sim::Profile;
using tb::in;

namespace {

Signature sign(pk_device* device, const golden::Curve& curve, pk_number d, pk_sha sha,
               const std::string& digest, const std::string& extra = "") {
  const sim::DriverCurve on{curve};
  DriverNumber r{0, on.order_bytes()}, s{0, on.order_bytes()};
  REQUIRE(pk_sign_deterministic(device, on, d, sha, in(digest), in(extra), r.data(), s.data()) ==
          PK_OK);
  return {r.value(), s.value()};
}

struct Expected {
  Signature signature;
  int nonces;
};

Expected expected(const golden::Curve& curve, const Int& d, pk_sha sha, const std::string& digest) {
  sim::Rfc6979 nonces{curve.order, d, sim::Hash{"sha" + std::to_string(tb::bits_of(sha))}, digest};
  for (int count = 1;; ++count) {
    if (const auto made = golden::ecdsa_sign(curve, d, nonces.next(), digest))
      return {*made, count};
  }
}

}  // namespace

TEST_CASE("the driver's deterministic signatures are those of RFC 6979") {
  const Profile profile = GENERATE(Profile::fast, Profile::lean);
  tb::Accelerator accelerator{0, profile};
  for (const tb::Rfc6979Vector& vector : tb::rfc6979_vectors()) {
    if (profile == Profile::lean && vector.curve != "P-256") continue;
    CAPTURE(vector.curve, vector.hash_bits, vector.message);
    const pk_sha sha = *std::ranges::find(tb::all_shas, vector.hash_bits, tb::bits_of);
    CHECK(sign(accelerator.device(), sim::curve_named(vector.curve), DriverNumber{vector.d}, sha,
               golden::sha2(vector.hash_bits, vector.message)) == vector.signature);
  }
}

TEST_CASE("the nonce follows the reduced digest, on curves that reject many candidates") {
  const golden::Curve& curve = sim::curve_named(GENERATE("K-163", "B-163", "brainpoolP256r1"));
  tb::Accelerator accelerator{163};
  const Int d = tb::random_secret(curve);
  REQUIRE(pk_store_key(accelerator.device(), 0, DriverNumber{d}) == PK_OK);
  for (const pk_sha sha : tb::all_shas) {
    for (const std::string& digest :
         {std::string(pk_digest_bytes(sha), '\xff'), tb::random_string(20)}) {
      CAPTURE(curve.name, sha, digest.size());
      CHECK(sign(accelerator.device(), curve, pk_stored_key(0), sha, digest) ==
            expected(curve, d, sha, digest).signature);
      CHECK(pk_nonce_cycles(accelerator.device()) > 0);
    }
  }
}

TEST_CASE("a nonce that makes r or s zero gives way to the next") {
  const golden::PrimeCurve curve = tb::curve_with_cofactor();
  tb::Accelerator accelerator;
  int retried = 0;
  for (int round = 0; round < 48; ++round) {
    const Int d = 1 + round % 6;
    const std::string digest(1, static_cast<char>(round / 6 << 5));
    const auto [signature, nonces] = expected(curve, d, PK_SHA256, digest);
    retried += nonces > 1 ? 1 : 0;
    CHECK(sign(accelerator.device(), curve, DriverNumber{d}, PK_SHA256, digest) == signature);
  }
  CHECK(retried > 0);
}

TEST_CASE("added randomness goes into the nonce as section 3.6 of RFC 6979 says") {
  const auto& curve = golden::prime_curve("P-256");
  tb::Accelerator accelerator;
  pk_device* device = accelerator.device();
  const Int d = tb::random_secret(curve);
  const std::string digest = sim::to_octets(tb::random_secret(curve), 32);
  for (const size_t length : {1, 32, 512}) {
    const std::string extra = tb::random_string(length);
    const std::string seed = sim::to_octets(d, 32).append(digest).append(extra);
    std::string key(32, 0), value(32, 1);
    for (const char round : {'\0', '\1'}) {
      key = golden::hmac_sha2(256, key, std::string{value}.append(1, round).append(seed));
      value = golden::hmac_sha2(256, key, value);
    }
    const std::string k = golden::hmac_sha2(256, key, value);
    CHECK(sign(device, curve, DriverNumber{d}, PK_SHA256, digest, extra) ==
          golden::ecdsa_sign(curve, d, sim::from_octets(k), digest));
    CHECK_FALSE(tb::on_show(accelerator.port(), k));
  }

  DriverNumber r{0, 32};
  const auto refusal = [&](const Int& key, const std::string& extra) {
    return pk_sign_deterministic(device, &pk_p256, DriverNumber{key}, PK_SHA256, in(digest),
                                 in(extra), r.data(), r.data());
  };
  CHECK(refusal(d, std::string(513, 0)) == PK_OUT_OF_RANGE);
  CHECK(refusal(0, "") == PK_OUT_OF_RANGE);
  CHECK(refusal(curve.order, "") == PK_OUT_OF_RANGE);
}

TEST_CASE("the nonce's cycles are counted apart, and are the same for every key on P-256") {
  const Profile profile = GENERATE(Profile::fast, Profile::lean);
  const auto& curve = golden::prime_curve("P-256");
  tb::Accelerator accelerator{0, profile};
  pk_device* device = accelerator.device();
  REQUIRE(accelerator.prepare(curve).valid());
  const uint64_t given = *accelerator.sign(curve, 1, tb::Bytes(32, 1), 1).cycles;
  CHECK(pk_nonce_cycles(device) == 0);
  std::set<uint64_t> cycles;
  for (const Int& d : std::vector<Int>{1, curve.order - 1, tb::random_secret(curve)}) {
    const uint64_t start = accelerator.port().cycles();
    sign(device, curve, DriverNumber{d, 32}, PK_SHA256, sim::to_octets(d + 1, 32));
    cycles.insert(accelerator.port().cycles() - start);
    CHECK(pk_engine_cycles(device) - pk_nonce_cycles(device) == given);
    CHECK(pk_nonce_cycles(device) <= 2'200);
  }
  CHECK(cycles.size() == 1);
}

TEST_CASE("the driver's tables hold secp256k1 and the Brainpool curves") {
  std::set<std::string> names;
  for (const pk_curve* table : pk_other_curves) {
    CAPTURE(table->name);
    names.insert(table->name);
    const golden::PrimeCurve& curve = golden::prime_curve(table->name);
    const auto element = [&](const uint8_t* bytes) {
      return sim::from_octets({reinterpret_cast<const char*>(bytes), pk_field_bytes(table)});
    };
    REQUIRE(table->field_bits == curve.bits());
    REQUIRE(table->order_bits == golden::bit_length(curve.order));
    CHECK((table->kind == PK_CURVE_PRIME && table->cofactor == curve.cofactor));
    CHECK(std::vector{element(table->p), element(table->a), element(table->b), element(table->n)} ==
          std::vector{curve.p, curve.a, curve.b, curve.order});
    CHECK(golden::Point{element(table->gx), element(table->gy)} == curve.generator);
  }
  CHECK(names.size() == PK_OTHER_CURVES);
}

TEST_CASE("the driver decompresses points of the prime curves") {
  const Profile profile = GENERATE(Profile::fast, Profile::lean);
  tb::Accelerator accelerator{0, profile};
  pk_device* device = accelerator.device();
  std::vector<const pk_curve*> tables{&pk_secp256k1};
  if (profile == Profile::fast)
    tables.insert(tables.end(), {&pk_p224, &pk_p256, &pk_p521, &pk_brainpool_p160r1});
  for (const pk_curve* table : tables) {
    CAPTURE(table->name);
    const golden::PrimeCurve& curve = golden::prime_curve(table->name);
    const Int x = curve.multiply(tb::random_secret(curve), curve.generator).x;
    DriverNumber y{0, pk_field_bytes(table)};
    for (const int odd : {0, 1}) {
      REQUIRE(pk_decompress(device, table, DriverNumber{x}, odd, y.data()) == PK_OK);
      CHECK(y.value() == golden::decompress(curve, x, odd != 0)->y);
    }
    Int off = x;
    while (golden::decompress(curve, off, false)) ++off;
    CHECK(pk_decompress(device, table, DriverNumber{off}, 0, y.data()) == PK_NOT_ON_CURVE);
    CHECK(pk_decompress(device, table, DriverNumber{curve.p}, 0, y.data()) == PK_OUT_OF_RANGE);
  }

  DriverNumber y{0, 32};
  CHECK(pk_decompress(device, &pk_k163, y, 0, y.data()) == PK_UNSUPPORTED);
  device->capabilities &= ~(1U << PK_CAPABILITIES_DECOMPRESS);
  CHECK(pk_decompress(device, &pk_p256, y, 0, y.data()) == PK_UNSUPPORTED);
}
