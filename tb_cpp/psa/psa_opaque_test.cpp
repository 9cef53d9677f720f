// The PSA driver's opaque keys, which live in the device's slots.
#include <list>

#include "golden/curve25519.h"
#include "golden/ed25519.h"
#include "sim/base/octets.h"
#include "sim/openssl/hash.h"
#include "tb_cpp/psa/psa_support.h"
#include "tb_cpp/support/key_support.h"
#include "tb_cpp/support/support.h"

using namespace tb::psa;
using sim::unsigned_data;
using tb::random_string;

namespace {

const Kind signer = opaque(ed25519, PSA_ALG_PURE_EDDSA, 255);

// Whether the slot holds that HMAC key, which is how a write-only slot can be told.
bool holds(Rig& rig, unsigned index, const std::string& key) {
  std::string tag(32, '\0');
  return pk_hmac(&rig.device, PK_SHA256, pk_stored_key(index), pk_bytes(nullptr, 0),
                 sim::writable_data(tag)) == PK_OK &&
         tag == sim::Hash{"sha256"}.hmac(key, "");
}

void store(pk_device& device, unsigned index, const std::string& key) {
  REQUIRE(pk_store_key(&device, index, pk_bytes(unsigned_data(key), key.size())) == PK_OK);
}

}  // namespace

// ---- At the entry points ----

TEST_CASE("a stale opaque buffer never signs with the key that has its slot now") {
  Rig rig;
  const std::string seed = random_string(32), other = random_string(32);
  const Buffer old{signer, seed};
  REQUIRE(holds(rig, 0, seed));
  CHECK(!tb::contains(old.made.bytes, seed.substr(0, 8)));

  const auto check_reuse = [&] {
    // Not even the same key revives it, and destroying it leaves the new one alone.
    const Buffer successor{signer, seed};
    REQUIRE(holds(rig, 0, seed));
    CHECK(old.sign("abc").status == PSA_ERROR_INVALID_HANDLE);
    CHECK(old.destroy() == PSA_SUCCESS);
    CHECK(on_device(successor.sign("abc")) == golden::ed25519_sign(seed, "abc"));
  };
  SECTION("after its destruction") {
    REQUIRE(old.destroy() == PSA_SUCCESS);
    CHECK(!holds(rig, 0, seed));
    check_reuse();
  }
  SECTION("after a reset") {
    rig.bus().reset();
    CHECK(old.sign("abc").status == PSA_ERROR_COMMUNICATION_FAILURE);
    check_reuse();
  }
  SECTION("after the driver has been attached again") {
    REQUIRE(pk_psa_detach() == PSA_SUCCESS);
    CHECK(!holds(rig, 0, seed));
    CHECK(old.sign("abc").status == PSA_ERROR_INVALID_HANDLE);
    CHECK(Buffer{signer, seed}.made.status == PSA_ERROR_BAD_STATE);
    REQUIRE(pk_psa_attach(&rig.config) == PSA_SUCCESS);
    check_reuse();
  }
  SECTION("after the application's zeroize") {
    REQUIRE(pk_zeroize(&rig.device) == PK_OK);
    CHECK(old.sign("abc").status == PSA_ERROR_INVALID_HANDLE);
    store(rig.device, 0, other);
    CHECK(old.sign("abc").status == PSA_ERROR_INVALID_HANDLE);
  }
  SECTION("after another master's zeroize, which leaves a seed of zeros") {
    pk_device second;
    REQUIRE(pk_init(&second, &rig.device.platform) == PK_OK);
    CHECK(old.sign("abc").status == PSA_ERROR_INVALID_HANDLE);
    store(second, 0, other);
    CHECK(old.sign("abc").status == PSA_ERROR_INVALID_HANDLE);
  }
  SECTION("when it is cut short or changed") {
    for (const std::string& bytes :
         {old.made.bytes.substr(1), std::string{}, flipped(old.made.bytes, 0),
          flipped(old.made.bytes, 1), flipped(old.made.bytes, 19)}) {
      Buffer changed = old;
      changed.made.bytes = bytes;
      CHECK(changed.sign("abc").status == PSA_ERROR_INVALID_HANDLE);
    }
  }
}

TEST_CASE("after another master's zeroize, a key on a curve is stale and a new one works") {
  Rig rig;
  const CurvePair first{"P-192"}, second{"P-192"};
  const std::string digest = random_string(32);
  // From then on, the driver counts on the curve staying in its slots.
  REQUIRE(pk_prepare_curve(&rig.device, &pk_p192) == PK_OK);
  const Buffer old{opaque(secp, rfc6979, 192), first.secret};
  CHECK(on_device(old.sign(digest)) == first.signature(digest));
  pk_device master;
  REQUIRE(pk_init(&master, &rig.device.platform) == PK_OK);
  CHECK(old.sign(digest).status == PSA_ERROR_INVALID_HANDLE);
  const Buffer successor{opaque(secp, rfc6979, 192), second.secret};
  CHECK(on_device(successor.sign(digest)) == second.signature(digest));
}

TEST_CASE("an opaque RSA key whose slots have changed signs nothing") {
  Rig rig;
  const RsaPair pair{256, 256};
  const Buffer key{opaque(rsa, pkcs1), pair.secret};
  const std::string digest = random_string(32);
  CHECK(on_device(key.sign(digest)) == pair.pkcs1_signature("sha256", digest));
  store(rig.device, 2, random_string(31));
  CHECK(key.sign(digest).status == PSA_ERROR_INVALID_HANDLE);
  REQUIRE(pk_zeroize(&rig.device) == PK_OK);
  CHECK(key.sign(digest).status == PSA_ERROR_INVALID_HANDLE);
}

TEST_CASE("a malformed RSA key is refused, and takes no slot") {
  Rig rig;
  const RsaPair pair{256, 256};
  std::vector<std::string> bad{pair.secret + '\0', pair.public_key, "\x30\x84\xff\xff\xff\xff"};
  for (size_t length = 1; length < pair.secret.size(); ++length) {
    bad.push_back(pair.secret.substr(0, length));
    // The same cut inside a SEQUENCE that is whole.
    if (length > 4) bad.push_back(tb::asn1(0x30, pair.secret.substr(4, length - 4)));
  }
  for (const auto part :
       {&golden::RsaKey::e, &golden::RsaKey::p, &golden::RsaKey::dq, &golden::RsaKey::q_inverse}) {
    golden::RsaKey numbers = pair.numbers;
    numbers.*part += 2;
    bad.push_back(tb::private_key_der(numbers));
  }
  golden::RsaKey identity = pair.numbers;
  identity.e = identity.d = identity.dp = identity.dq = 1;
  bad.push_back(tb::private_key_der(identity));
  for (const std::string& der : bad) {
    CHECK(Buffer{opaque(rsa, pkcs1), der}.made.status == PSA_ERROR_INVALID_ARGUMENT);
  }
  CHECK(Buffer{opaque(rsa, pkcs1, 1024), pair.secret}.made.status == PSA_ERROR_INVALID_ARGUMENT);
  CHECK(Buffer{opaque(rsa, pkcs1), RsaPair{255, 256}.secret}.made.status ==
        PSA_ERROR_NOT_SUPPORTED);
  identity.n = golden::power_of_two(4104) - 1;
  CHECK(Buffer{opaque(rsa, pkcs1), tb::private_key_der(identity)}.made.status ==
        PSA_ERROR_NOT_SUPPORTED);
  CHECK(pk_psa_free_slots() == PK_KEYS);
}

TEST_CASE("a slot that could not be erased is erased at the device's next use") {
  Rig rig;
  const std::string seed = random_string(32);
  const Buffer key{signer, seed};
  uint8_t own[32];
  pk_defer(&rig.device);
  REQUIRE(pk_hash(&rig.device, PK_SHA256, pk_bytes(nullptr, 0), own) == PK_PENDING);
  CHECK(key.destroy() == PSA_ERROR_BAD_STATE);
  REQUIRE(pk_finish(&rig.device) == PK_OK);
  REQUIRE(holds(rig, 0, seed));
  CHECK(key.sign("abc").status == PSA_ERROR_INVALID_HANDLE);
  CHECK(!holds(rig, 0, seed));
}

// ---- Through the library ----

#ifdef PSA_HAS_OPAQUE_KEYS

TEST_CASE("opaque keys on a curve sign and agree, and never leave") {
  Rig rig;
  const CurvePair ours{"P-192"}, peer{"P-192"};
  const std::string digest = sim::Hash{"sha256"}.digest("abc");
  const Key key{opaque(secp, rfc6979, 0, PSA_ALG_ECDH), ours.secret};
  CHECK(key.bits() == 192);
  CHECK(on_device(key.public_key()) == ours.public_key);
  CHECK(on_device(key.sign_message("abc")) == ours.signature(digest));
  CHECK_NOTHROW(on_device(key.verify_hash(digest, ours.signature(digest))));
  CHECK(key.verify_message("abd", ours.signature(digest)).status == PSA_ERROR_INVALID_SIGNATURE);
  CHECK(on_device(key.agree(peer.public_key)) == ours.shared_secret(peer));
  CHECK(key.exported().status == PSA_ERROR_NOT_SUPPORTED);

  const Key made{opaque(secp, ecdsa, 192)};
  CHECK_NOTHROW(on_device(made.made));
  CurvePair halves = ours;
  const std::string point = on_device(made.public_key());
  halves.q = {sim::from_octets(point.substr(1, 24)), sim::from_octets(point.substr(25))};
  CHECK(halves.verifies(digest, on_device(made.sign_hash(digest))));
  CHECK(made.agree(peer.public_key).status == PSA_ERROR_NOT_PERMITTED);
}

TEST_CASE("opaque keys do Ed25519 and X25519") {
  Rig rig;
  const Key key{signer};
  const std::string signature = on_device(key.sign_message("abc"));
  CHECK(golden::ed25519_verify(on_device(key.public_key(), 1), "abc", signature));
  CHECK_NOTHROW(on_device(key.verify_message("abc", signature)));

  const psa_algorithm_t hkdf = PSA_ALG_KEY_AGREEMENT(PSA_ALG_ECDH, PSA_ALG_HKDF(PSA_ALG_SHA_256));
  const Key exchange{opaque(x25519, PSA_ALG_ECDH, 255, hkdf)};
  const std::string theirs = random_string(32), peer = golden::x25519_base(theirs);
  const std::string secret = golden::x25519(theirs, on_device(exchange.public_key()));
  CHECK(on_device(exchange.agree(peer)) == secret);
#ifdef PK_PSA_REGISTERED
  CHECK(on_device(exchange.agree_and_derive(peer)) == derived(secret));
#else
  CHECK(exchange.agree_and_derive(peer).status == PSA_ERROR_NOT_SUPPORTED);
#endif
}

TEST_CASE("an opaque RSA key takes five slots, and signs with both paddings") {
  Rig rig;
  const RsaPair pair{496, 528};
  const std::string digest = random_string(32);
  {
    const Key key{opaque(rsa, pkcs1, 0, pss), pair.secret};
    CHECK(pk_psa_free_slots() == PK_KEYS - 5);
    CHECK(key.bits() == 1024);
    CHECK(key.public_key().bytes == pair.public_key);
    CHECK(on_device(key.sign_hash(digest)) == pair.pkcs1_signature("sha256", digest));
    const std::string signature = on_device(key.sign_hash(digest, pss));
    CHECK(pair.pss_verifies("sha256", digest, 32, signature));
    CHECK_NOTHROW(on_device(key.verify_hash(digest, signature, pss)));

    const RsaPair longer{1024, 1024};
    const Key second{opaque(rsa, pkcs1), longer.secret};
    CHECK(second.public_key().bytes == longer.public_key);
    CHECK(Key{opaque(rsa, pkcs1), pair.secret}.made.status == PSA_ERROR_INSUFFICIENT_STORAGE);
  }
  CHECK(pk_psa_free_slots() == PK_KEYS);
}

TEST_CASE("what the slots cannot hold is not supported") {
  Rig rig;
  const std::string bytes = random_string(32);
  Kind persistent = signer;
  persistent.lifetime =
      PSA_KEY_LIFETIME_FROM_PERSISTENCE_AND_LOCATION(PSA_KEY_PERSISTENCE_DEFAULT, PK_PSA_LOCATION);
  for (const Kind& kind : {persistent, opaque(PSA_KEY_TYPE_AES, PSA_ALG_CTR, 256)}) {
    CHECK(Key{kind}.made.status == PSA_ERROR_NOT_SUPPORTED);
    CHECK(Key{kind, bytes}.made.status == PSA_ERROR_NOT_SUPPORTED);
  }
  for (const Kind& kind : {opaque(rsa, pss, 2048), opaque(x25519, PSA_ALG_ECDH, 448),
                           opaque(pair_on(PSA_ECC_FAMILY_SECT_K1), ecdsa, 163)}) {
    CHECK(Key{kind}.made.status == PSA_ERROR_NOT_SUPPORTED);
  }
  CHECK(Key{opaque(public_of(x25519), PSA_ALG_ECDH), bytes}.made.status == PSA_ERROR_NOT_SUPPORTED);
  CHECK(Key{opaque(secp, ecdsa), std::string(24, '\0')}.made.status == PSA_ERROR_INVALID_ARGUMENT);
  rig.has_random = false;
  CHECK(Key{signer}.made.status == PSA_ERROR_INSUFFICIENT_ENTROPY);
  CHECK(pk_psa_free_slots() == PK_KEYS);
}

TEST_CASE("every way to end an opaque key erases and frees its slot") {
  // The application keeps all but slots 3 and 11.
  Rig rig{{.reserved_keys = 0x7f7}};
  const std::string own = random_string(32), seed = random_string(32);
  store(rig.device, 0, own);
  std::list<Key> keys;
  keys.emplace_back(signer, seed);
  keys.emplace_back(signer);
  REQUIRE(holds(rig, 3, seed));
  CHECK(pk_psa_free_slots() == 0);
  CHECK(Key{signer}.made.status == PSA_ERROR_INSUFFICIENT_STORAGE);

  SECTION("psa_destroy_key") {
    for (const Key& key : keys) CHECK(psa_destroy_key(key.id) == PSA_SUCCESS);
  }
  SECTION("psa_close_key") {
    for (const Key& key : keys) CHECK(psa_close_key(key.id) == PSA_SUCCESS);
  }
  SECTION("mbedtls_psa_crypto_free") {
    mbedtls_psa_crypto_free();
    REQUIRE(psa_crypto_init() == PSA_SUCCESS);
  }
  SECTION("pk_psa_erase_keys") {
    CHECK(pk_psa_erase_keys() == PSA_SUCCESS);
    CHECK(keys.front().sign_message("abc").status == PSA_ERROR_INVALID_HANDLE);
  }
  CHECK(pk_psa_free_slots() == 2);
  CHECK(!holds(rig, 3, seed));
  CHECK(holds(rig, 0, own));
  CHECK(Key{signer}.made.status == PSA_SUCCESS);
}

TEST_CASE("an opaque key outlives a timeout, and not a reset") {
  Rig rig;
  const std::string seed = random_string(32), other = random_string(32);
  const Key key{signer, seed};
  rig.bus().stuck = true;
  CHECK(key.sign_message("abc").status == PSA_ERROR_HARDWARE_FAILURE);
  CHECK(on_device(key.sign_message("abc")) == golden::ed25519_sign(seed, "abc"));

  rig.bus().resets = true;
  CHECK(key.sign_message("abc").status == PSA_ERROR_COMMUNICATION_FAILURE);
  const Key successor{signer, other};
  CHECK(key.sign_message("abc").status == PSA_ERROR_INVALID_HANDLE);
  CHECK(key.public_key().status == PSA_ERROR_INVALID_HANDLE);
  CHECK(psa_destroy_key(key.id) == PSA_SUCCESS);
  CHECK(on_device(successor.sign_message("abc")) == golden::ed25519_sign(other, "abc"));
}

TEST_CASE("a copy of an opaque key shares its slot, where the library can copy one") {
  Rig rig;
  const std::string seed = random_string(32);
  Key key{signer, seed};
  const psa_key_attributes_t attributes = signer.attributes();
  mbedtls_svc_key_id_t copy;
#ifdef PK_PSA_REGISTERED
  REQUIRE(psa_copy_key(key.id, &attributes, &copy) == PSA_SUCCESS);
  REQUIRE(psa_destroy_key(std::exchange(key.id, copy)) == PSA_SUCCESS);
#else
  CHECK(psa_copy_key(key.id, &attributes, &copy) == PSA_ERROR_NOT_SUPPORTED);
#endif
  CHECK(pk_psa_free_slots() == PK_KEYS - 1);
  CHECK(on_device(key.sign_message("abc")) == golden::ed25519_sign(seed, "abc"));
  REQUIRE(psa_destroy_key(key.id) == PSA_SUCCESS);
  CHECK(pk_psa_free_slots() == PK_KEYS);
}

#else

TEST_CASE("this packaged library refuses an opaque key by name") {
  Rig rig;
  CHECK(Key{signer}.made.status == PSA_ERROR_INVALID_ARGUMENT);
  CHECK(Key{signer, random_string(32)}.made.status == PSA_ERROR_INVALID_ARGUMENT);
  CHECK(pk_psa_free_slots() == PK_KEYS);
}

#endif
