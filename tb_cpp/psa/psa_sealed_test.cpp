// The PSA driver's opaque keys on a device with a vault, where they are sealed.
#include "golden/curve25519.h"
#include "golden/ed25519.h"
#include "sim/base/octets.h"
#include "sim/openssl/hash.h"
#include "tb_cpp/psa/psa_support.h"
#include "tb_cpp/support/key_support.h"
#include "tb_cpp/support/support.h"

using namespace tb::psa;
using sim::unsigned_data;
using sim::writable_data;
using tb::random_string;

namespace {

constexpr unsigned top = PK_SEALED_KEYS - 1;  // the first opaque key's place
constexpr psa_algorithm_t hkdf = PSA_ALG_KEY_AGREEMENT(PSA_ALG_ECDH, PSA_ALG_HKDF(PSA_ALG_SHA_256));

const Kind signer = opaque(ed25519, PSA_ALG_PURE_EDDSA, 255),
           exchanger = opaque(x25519, PSA_ALG_ECDH, 255);

pk_number in(const std::string& bytes) { return pk_bytes(unsigned_data(bytes), bytes.size()); }

struct VaultRig : Rig {
  explicit VaultRig(int field = 0) : Rig{{.field = field, .vault = true}} {}

  uint32_t sealed() { return pk_sealed_keys(&device); }

  bool has_stored_key() {
    std::string tag(32, '\0');
    for (unsigned i = 0; i < PK_KEYS; ++i) {
      const pk_status status =
          pk_hmac(&device, PK_SHA256, pk_stored_key(i), in(""), writable_data(tag));
      if (status != PK_BAD_INPUT) return true;
    }
    return false;
  }

  // The application's own keys. Each returns the public key, or nothing.
  std::string derive_identity(unsigned place) {
    REQUIRE(pk_derive_sealed_key(&device, place, PK_FOR_X25519, nullptr, in("identity")) == PK_OK);
    return identity(place);
  }
  std::string identity(unsigned place) {
    std::string key(32, '\0');
    return pk_x25519_public_key(&device, pk_sealed_key(place), writable_data(key)) == PK_OK ? key
                                                                                            : "";
  }

  void seal(unsigned place, const golden::RsaKey& key) {
    const auto octets = [](const golden::Int& number) { return sim::to_octets(number, 0); };
    const std::string n = octets(key.n), e = octets(key.e), p = octets(key.p), q = octets(key.q),
                      dp = octets(key.dp), dq = octets(key.dq), q_inverse = octets(key.q_inverse);
    const pk_rsa_key view{in(n), in(e), in(p), in(q), in(dp), in(dq), in(q_inverse)};
    REQUIRE(pk_seal_rsa_key(&device, place, &view) == PK_OK);
  }

  // The use that the hardware permits a P-192 key.
  pk_use use_of(unsigned place) {
    std::string x(24, '\0'), y(24, '\0');
    const pk_number key = pk_sealed_key(place);
    const pk_status agreed = pk_ecdh(&device, &pk_p192, key, {in(x), in(y)}, writable_data(x));
    const pk_status signature =
        pk_sign(&device, &pk_p192, key, in("abc"), writable_data(x), writable_data(y));
    REQUIRE((agreed == PK_SEALED) != (signature == PK_SEALED));
    return agreed == PK_SEALED ? PK_FOR_ECDSA : PK_FOR_ECDH;
  }
};

// With the same primes, and the next e that suits them.
golden::RsaKey with_e_from(golden::RsaKey key, const golden::Int& least) {
  const golden::Int phi = (key.p - 1) * (key.q - 1);
  key.e = least;
  while (mpz_invert(key.d.get_mpz_t(), key.e.get_mpz_t(), phi.get_mpz_t()) == 0) ++key.e;
  key.dp = key.d % (key.p - 1);
  key.dq = key.d % (key.q - 1);
  return key;
}

}  // namespace

// ---- At the entry points ----

TEST_CASE("a key on a curve is sealed for the use that its policy permits") {
  VaultRig rig;
  const CurvePair pair{"P-192"};
  constexpr psa_key_usage_t sign = PSA_KEY_USAGE_SIGN_HASH, derive = PSA_KEY_USAGE_DERIVE;
  const auto kind = [](psa_algorithm_t alg, psa_algorithm_t second, psa_key_usage_t usage) {
    return Kind{secp, alg, second, 192, PK_PSA_LIFETIME, usage};
  };
  const std::vector<std::pair<Kind, pk_use>> cases{
      {kind(PSA_ALG_ECDSA(PSA_ALG_ANY_HASH), rfc6979, sign | derive), PK_FOR_ECDSA},
      {kind(hkdf, 0, sign | derive), PK_FOR_ECDH},
      {kind(PSA_ALG_ECDH, ecdsa, PSA_KEY_USAGE_SIGN_MESSAGE), PK_FOR_ECDSA},
      {kind(ecdsa, PSA_ALG_ECDH, PSA_KEY_USAGE_VERIFY_HASH | derive), PK_FOR_ECDH},
      {kind(0, 0, 0), PK_FOR_ECDSA}};
  for (const auto& [policy, use] : cases) {
    CAPTURE(policy.alg, policy.second_alg, policy.usage);
    const Buffer key{policy, pair.secret};
    CHECK(key.public_key().bytes == pair.public_key);
    CHECK(rig.use_of(top) == use);
    CHECK(key.destroy() == PSA_SUCCESS);
  }
  for (const Kind& both :
       {kind(ecdsa, hkdf, sign | derive), kind(PSA_ALG_ECDH, rfc6979, sign | derive)}) {
    CHECK(Buffer{both, pair.secret}.made.status == PSA_ERROR_NOT_SUPPORTED);
  }
  CHECK(rig.sealed() == 0);
  CHECK(!rig.has_stored_key());
}

TEST_CASE("a copy of a sealed key shares its place and its use") {
  VaultRig rig;
  const CurvePair ours{"P-192"}, peer{"P-192"};
  const Buffer key{opaque(secp, hkdf, 192, PSA_ALG_ECDH), ours.secret};
  const Buffer narrower = key.copy(opaque(secp, PSA_ALG_ECDH, 192));
  // No library passes a wider policy.
  const Buffer wider = key.copy(opaque(secp, ecdsa, 192));
  CHECK(wider.sign(random_string(32)).status == PSA_ERROR_NOT_PERMITTED);
  CHECK(wider.destroy() == PSA_SUCCESS);
  CHECK(key.destroy() == PSA_SUCCESS);
  CHECK(rig.sealed() == 1U << top);
  CHECK(on_device(narrower.agree(peer.public_key)) == ours.shared_secret(peer));
  CHECK(narrower.destroy() == PSA_SUCCESS);
  CHECK(rig.sealed() == 0);
}

TEST_CASE("what the vault cannot seal is a named error, and is kept nowhere") {
  VaultRig rig;
  const RsaPair pair{384, 384};
  const auto imported = [](const golden::RsaKey& key) {
    return Buffer{opaque(rsa, pkcs1), tb::private_key_der(key)}.made.status;
  };
  CHECK(imported(with_e_from(pair.numbers, golden::power_of_two(512))) == PSA_ERROR_NOT_SUPPORTED);
  CHECK(imported(RsaPair{56, 456}.numbers) == PSA_ERROR_NOT_SUPPORTED);
  golden::RsaKey wrong = pair.numbers;
  wrong.dq += 2;
  CHECK(imported(wrong) == PSA_ERROR_INVALID_ARGUMENT);
  for (const char byte : {'\0', '\xff'}) {
    CHECK(Buffer{opaque(secp, ecdsa), std::string(24, byte)}.made.status ==
          PSA_ERROR_INVALID_ARGUMENT);
  }
  rig.bus().stuck = true;
  CHECK(Buffer{signer, random_string(32)}.made.status == PSA_ERROR_HARDWARE_FAILURE);
  CHECK(rig.sealed() == 0);
  CHECK(!rig.has_stored_key());
}

TEST_CASE("a stale handle neither uses nor destroys the sealed key that has its place now") {
  VaultRig rig;
  const std::string secret = random_string(32), peer = golden::x25519_base(random_string(32));
  const Buffer old{exchanger, secret};
  REQUIRE(rig.sealed() == 1U << top);
  const auto check_stale = [&] {
    CHECK(old.agree(peer).status == PSA_ERROR_INVALID_HANDLE);
    CHECK(old.public_key().status == PSA_ERROR_INVALID_HANDLE);
  };
  const auto check_reuse = [&] {
    check_stale();
    // Not even the same key revives it.
    const Buffer successor{exchanger, secret};
    check_stale();
    CHECK(old.destroy() == PSA_SUCCESS);
    CHECK(rig.sealed() == 1U << top);
    CHECK(successor.public_key().bytes == golden::x25519_base(secret));
  };
  SECTION("after its destruction") {
    REQUIRE(old.destroy() == PSA_SUCCESS);
    check_reuse();
  }
  SECTION("after a reset") {
    rig.bus().reset();
    CHECK(old.agree(peer).status == PSA_ERROR_COMMUNICATION_FAILURE);
    check_reuse();
  }
  SECTION("after a zeroize") {
    REQUIRE(pk_zeroize(&rig.device) == PK_OK);
    check_reuse();
  }
  SECTION("when the application has sealed its own there") {
    REQUIRE(pk_zeroize(&rig.device) == PK_OK);
    const std::string identity = rig.derive_identity(top);
    check_stale();
    CHECK(old.destroy() == PSA_SUCCESS);
    CHECK(rig.identity(top) == identity);
  }
}

TEST_CASE("a stale RSA handle neither signs with nor destroys the application's key") {
  VaultRig rig;
  const RsaPair pair{256, 256};
  const Buffer old{opaque(rsa, pkcs1), pair.secret};
  REQUIRE(pk_destroy_sealed_key(&rig.device, top) == PK_OK);
  CHECK(old.sign(random_string(32)).status == PSA_ERROR_INVALID_HANDLE);

  // The vault takes this one for the handle's.
  rig.seal(top, with_e_from(pair.numbers, pair.numbers.e + 1));
  CHECK(old.sign(random_string(32)).status == PSA_ERROR_INVALID_HANDLE);
  REQUIRE(pk_destroy_sealed_key(&rig.device, top) == PK_OK);

  rig.seal(top, RsaPair{256, 256}.numbers);
  CHECK(old.sign(random_string(32)).status == PSA_ERROR_INVALID_HANDLE);
  CHECK(old.destroy() == PSA_SUCCESS);
  CHECK(rig.sealed() == 1U << top);
}

TEST_CASE("keys that others have sealed outlast a full vault, erasing and detaching") {
  VaultRig rig;
  REQUIRE(pk_psa_detach() == PSA_SUCCESS);
  const std::string identity = rig.derive_identity(top);
  REQUIRE(pk_attach(&rig.device, &rig.device.platform) == PK_OK);
  REQUIRE(pk_psa_attach(&rig.config) == PSA_SUCCESS);
  REQUIRE(rig.derive_identity(3) == identity);
  const uint32_t foreign = 1U << top | 1U << 3;

  // The lengths of n leave every remainder of a word.
  for (const int bits : {160, 168, 176, 184}) {
    CHECK(Buffer{opaque(rsa, pkcs1), RsaPair{bits, 160}.secret}.made.status == PSA_SUCCESS);
  }
  for (unsigned left = PK_SEALED_KEYS - 6; left > 0; --left) {
    CHECK(pk_psa_free_slots() == left);
    CHECK(Buffer{signer, random_string(32)}.made.status == PSA_SUCCESS);
  }
  CHECK(Buffer{signer, random_string(32)}.made.status == PSA_ERROR_INSUFFICIENT_STORAGE);
  CHECK(!rig.has_stored_key());
  CHECK(pk_psa_erase_keys() == PSA_SUCCESS);
  CHECK(rig.sealed() == foreign);

  CHECK(Buffer{signer, random_string(32)}.made.status == PSA_SUCCESS);
  CHECK(pk_psa_detach() == PSA_SUCCESS);
  CHECK(rig.sealed() == foreign);
  CHECK(rig.identity(top) == identity);
  CHECK(rig.identity(3) == identity);
}

TEST_CASE("without random bytes a sealed key signs nothing, but is shown and destroyed") {
  VaultRig rig;
  const CurvePair pair{"P-192"};
  const std::string digest = random_string(32);
  const Buffer key{opaque(secp, rfc6979, 192), pair.secret},
      rsa_key{opaque(rsa, pkcs1), RsaPair{256, 256}.secret};
  const bool port_fails = GENERATE(false, true);
  CAPTURE(port_fails);
  rig.has_random = port_fails;
  if (port_fails) {
    rig.bus().entropy = [] { return std::nullopt; };
    // The vault has gathered for one operation ahead.
    CHECK(on_device(key.sign(digest)) == pair.signature(digest));
  }
  CHECK(key.sign(digest).status == PSA_ERROR_INSUFFICIENT_ENTROPY);
  CHECK(rsa_key.sign(digest).status == PSA_ERROR_INSUFFICIENT_ENTROPY);
  CHECK(key.public_key().bytes == pair.public_key);
  CHECK(key.destroy() == PSA_SUCCESS);
  CHECK(rsa_key.destroy() == PSA_SUCCESS);
  CHECK(Buffer{signer, digest}.made.status == PSA_ERROR_INSUFFICIENT_ENTROPY);
  CHECK(rig.sealed() == 0);
  CHECK(!rig.has_stored_key());
}

TEST_CASE("a sealed signature that is changed on the bus is withheld") {
  VaultRig rig;
  const RsaPair pair{256, 264};  // an odd count of words, so that the changes do not cancel
  const std::string digest = random_string(32);
  const Buffer key{opaque(rsa, pkcs1), pair.secret};
  rig.bus().spoils_signature = true;
  CHECK(key.sign(digest).status == PSA_ERROR_CORRUPTION_DETECTED);
  rig.bus().spoils_signature = false;
  CHECK(on_device(key.sign(digest)) == pair.pkcs1_signature("sha256", digest));
}

TEST_CASE("sealed keys and blinding outlast a device that is gone for a while") {
  VaultRig rig;
  const std::string identity = rig.derive_identity(0), seed = random_string(32);
  REQUIRE(pk_lock_derivation(&rig.device) == PK_OK);
  REQUIRE(pk_set_blinding(&rig.device, 1) == PK_OK);
  // The last of these lands in the spare slot.
  for (const unsigned index : {0, 5, 11, 5}) {
    REQUIRE(pk_store_key(&rig.device, index, in(seed)) == PK_OK);
  }
  const pk_device before = rig.device;
  const Buffer key{signer, seed}, ended{signer, seed};

  rig.bus().unplugged = true;
  CHECK(key.sign("abc").status == PSA_ERROR_COMMUNICATION_FAILURE);
  CHECK(ended.destroy() == PSA_ERROR_COMMUNICATION_FAILURE);
  rig.bus().unplugged = false;
  CHECK(on_device(key.sign("abc")) == golden::ed25519_sign(seed, "abc"));
  CHECK(rig.sealed() == (1U << top | 1));
  CHECK(rig.identity(0) == identity);
  CHECK(rig.device.blinding == 1);

  // Stored keys are gone from their slots too, as a device that remembers them shows.
  for (const unsigned index : {0, 5, 11}) {
    pk_device old = before;
    std::string tag(32, '\0');
    REQUIRE(pk_hmac(&old, PK_SHA256, pk_stored_key(index), in(""), writable_data(tag)) == PK_OK);
    CHECK(tag == sim::Hash{"sha256"}.hmac("", ""));
  }
}

TEST_CASE("the check of a sealed key's handle costs little beside a signature") {
  VaultRig rig;
  const CurvePair pair{"P-256"};
  const std::string digest = random_string(32);
  const Buffer key{opaque(secp, rfc6979, 256), pair.secret};
  const Result check = key.public_key(), signature = key.sign(digest);
  CHECK(signature.bytes == pair.signature(digest));
  CHECK(check.bytes == pair.public_key);
  CAPTURE(check.cycles, signature.cycles);
  CHECK(check.cycles * 100 < signature.cycles);

  const RsaPair rsa_pair{1024, 1024};
  const Result rsa_signature = Buffer{opaque(rsa, pkcs1), rsa_pair.secret}.sign(digest);
  const uint64_t rsa_check =
      rsa_signature.cycles - pk_engine_cycles(&rig.device);  // it comes first
  CHECK(rsa_signature.bytes == rsa_pair.pkcs1_signature("sha256", digest));
  CAPTURE(rsa_check, rsa_signature.cycles);
  CHECK((rsa_check > 0 && rsa_check * 100 < rsa_signature.cycles));
}

// ---- Through the library ----

#ifdef PSA_HAS_OPAQUE_KEYS

TEST_CASE("sealed keys on a curve sign and agree") {
  const bool binary = GENERATE(false, true);
  VaultRig rig{binary ? 163 : 0};
  const std::string name = binary ? "K-163" : "P-192", digest = sim::Hash{"sha256"}.digest("abc");
  const psa_key_type_t type = binary ? pair_on(PSA_ECC_FAMILY_SECT_K1) : secp;
  const CurvePair ours{name}, peer{name};
  {
    const Key key{opaque(type, rfc6979), ours.secret};
    CHECK(key.public_key().bytes == ours.public_key);
    CHECK(on_device(key.sign_message("abc")) == ours.signature(digest));
    CHECK_NOTHROW(on_device(key.verify_hash(digest, ours.signature(digest))));
    CHECK(key.exported().status == PSA_ERROR_NOT_SUPPORTED);

    const Key exchange{opaque(type, PSA_ALG_ECDH, 0, hkdf), ours.secret};
    CHECK(on_device(exchange.agree(peer.public_key)) == ours.shared_secret(peer));
    CHECK(exchange.agree(flipped(peer.public_key, 9)).status == PSA_ERROR_INVALID_ARGUMENT);
#ifdef PK_PSA_REGISTERED
    CHECK(on_device(exchange.agree_and_derive(peer.public_key)) ==
          derived(ours.shared_secret(peer)));
#endif

    const Key made{opaque(type, ecdsa, key.bits())};
    CurvePair halves = ours;
    const std::string point = on_device(made.public_key(), 1);
    halves.q = {sim::from_octets(point.substr(1, ours.bytes)),
                sim::from_octets(point.substr(1 + ours.bytes))};
    CHECK(halves.verifies(digest, on_device(made.sign_hash(digest))));
    CHECK(rig.sealed() == 7U << (top - 2));
    CHECK(!rig.has_stored_key());
  }
  CHECK(rig.sealed() == 0);
}

TEST_CASE("sealed keys do Ed25519 and X25519") {
  VaultRig rig;
  const Key key{opaque(ed25519, PSA_ALG_PURE_EDDSA, 255, PSA_ALG_ED25519PH)}, exchange{exchanger};
  const std::string signature = on_device(key.sign_message("abc")), digest = random_string(64);
  CHECK(golden::ed25519_verify(on_device(key.public_key(), 1), "abc", signature));
  CHECK_NOTHROW(on_device(key.verify_hash(
      digest, on_device(key.sign_hash(digest, PSA_ALG_ED25519PH)), PSA_ALG_ED25519PH)));

  const std::string theirs = random_string(32), on_twist = "\2" + std::string(31, '\0');
  CHECK(on_device(exchange.agree(golden::x25519_base(theirs))) ==
        golden::x25519(theirs, on_device(exchange.public_key(), 1)));
  CHECK(exchange.agree(on_twist).status == PSA_ERROR_INVALID_ARGUMENT);

  std::string output(64, '\0');
  CHECK(pk_x25519(&rig.device, pk_sealed_key(top), in(theirs), writable_data(output)) == PK_SEALED);
  CHECK(pk_ed25519_sign(&rig.device, nullptr, pk_sealed_key(top - 1), in("abc"),
                        writable_data(output)) == PK_SEALED);
  CHECK(rig.sealed() == 3U << (top - 1));
  CHECK(!rig.has_stored_key());
  mbedtls_psa_crypto_free();
  CHECK(rig.sealed() == 0);
}

TEST_CASE("a sealed RSA key takes one place, and signs with both paddings") {
  VaultRig rig;
  const RsaPair pair{496, 528};
  const std::string digest = random_string(32);
  const Key key{opaque(rsa, pkcs1, 0, pss), pair.secret};
  CHECK(rig.sealed() == 1U << top);
  CHECK(!rig.has_stored_key());
  CHECK(key.public_key().bytes == pair.public_key);
  CHECK(on_device(key.sign_hash(digest)) == pair.pkcs1_signature("sha256", digest));
  const std::string signature = on_device(key.sign_hash(digest, pss));
  CHECK(pair.pss_verifies("sha256", digest, 32, signature));
  CHECK_NOTHROW(on_device(key.verify_hash(digest, signature, pss)));
  CHECK(psa_destroy_key(key.id) == PSA_SUCCESS);
  CHECK(rig.sealed() == 0);

  const Key lost{opaque(rsa, pkcs1), RsaPair{256, 256}.secret};
  rig.bus().reset();
  CHECK(lost.sign_hash(digest).status == PSA_ERROR_COMMUNICATION_FAILURE);
  CHECK(lost.public_key().status == PSA_ERROR_INVALID_HANDLE);
}

#endif
