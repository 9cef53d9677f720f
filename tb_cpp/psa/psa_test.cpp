// The PSA driver under Mbed TLS, with keys that the library holds.
#include <sys/mman.h>

#include <sstream>
#include <thread>

#include "driver/pkcore_registers.h"
#include "golden/curve25519.h"
#include "golden/ed25519.h"
#include "sim/base/octets.h"
#include "sim/openssl/hash.h"
#include "tb_cpp/psa/psa_support.h"
#include "tb_cpp/support/child.h"
#include "tb_cpp/support/key_support.h"
#include "tb_cpp/support/manual.h"
#include "tb_cpp/support/rfc_vectors.h"

using namespace tb::psa;
using sim::unsigned_data;
using tb::random_string;

namespace {

constexpr psa_algorithm_t ecdh_hkdf =
    PSA_ALG_KEY_AGREEMENT(PSA_ALG_ECDH, PSA_ALG_HKDF(PSA_ALG_SHA_256));

struct NamedHash {
  std::string name;
  psa_algorithm_t alg;
};

const std::vector<NamedHash> sha2{{"sha224", PSA_ALG_SHA_224},
                                  {"sha256", PSA_ALG_SHA_256},
                                  {"sha384", PSA_ALG_SHA_384},
                                  {"sha512", PSA_ALG_SHA_512}};

std::string sha256(const std::string& message) { return sim::Hash{"sha256"}.digest(message); }

struct Hashing {
  Hashing() = default;
  Hashing(const Hashing&) = delete;
  ~Hashing() { psa_hash_abort(&state); }

  psa_status_t update(const std::string& piece) {
    return psa_hash_update(&state, unsigned_data(piece), piece.size());
  }
  Result finish() {
    return call([&](auto... output) { return psa_hash_finish(&state, output...); });
  }

  psa_hash_operation_t state = psa_hash_operation_init();
};

}  // namespace

// ---- Hashes ----

TEST_CASE("psa hashes on the device as OpenSSL does, whole and in uneven pieces") {
  Rig rig;
  for (const auto& [name, alg] : sha2) {
    for (const size_t length : {0, 55, 56, 63, 64, 111, 112, 127, 128, 4500}) {
      CAPTURE(name, length);
      const std::string message = random_string(length), digest = sim::Hash{name}.digest(message);
      CHECK(on_device(hash(alg, message), 1) == digest);

      Hashing pieces;
      REQUIRE(psa_hash_setup(&pieces.state, alg) == PSA_SUCCESS);
      for (size_t at = 0, size = 0; at < length; at += size) {
        size = tb::random_int(1, 1 + length / 3);
        REQUIRE(pieces.update(message.substr(at, size)) == PSA_SUCCESS);
      }
      CHECK(on_device(pieces.finish(), 1) == digest);
    }
  }
}

TEST_CASE("a psa hash that is cloned, aborted or set up again covers its own message only") {
  Rig rig;
  const std::string start = random_string(100), end = random_string(70);
  Hashing original, clone;
  REQUIRE(psa_hash_setup(&original.state, PSA_ALG_SHA_256) == PSA_SUCCESS);
  REQUIRE(original.update(start) == PSA_SUCCESS);
  REQUIRE(psa_hash_clone(&original.state, &clone.state) == PSA_SUCCESS);
  REQUIRE(original.update(end) == PSA_SUCCESS);
  CHECK(on_device(clone.finish(), 1) == sha256(start));
  CHECK(on_device(original.finish(), 1) == sha256(start + end));
  CHECK(original.update(end) == PSA_ERROR_BAD_STATE);

  REQUIRE(psa_hash_setup(&original.state, PSA_ALG_SHA_512) == PSA_SUCCESS);
  REQUIRE(original.update(start) == PSA_SUCCESS);
  REQUIRE(psa_hash_abort(&original.state) == PSA_SUCCESS);
  REQUIRE(psa_hash_setup(&original.state, PSA_ALG_SHA_1) == PSA_SUCCESS);
  REQUIRE(original.update(end) == PSA_SUCCESS);
  REQUIRE(psa_hash_clone(&original.state, &clone.state) == PSA_SUCCESS);
  CHECK(in_library(clone.finish()) == sim::Hash{"sha1"}.digest(end));
}

// ---- Curves ----

TEST_CASE("psa signs, verifies, agrees and makes keys on the device") {
  struct Row {
    const char* name;
    psa_ecc_family_t family;
    int field;
  };
  // K-233's order is a byte shorter than its field.
  const auto [name, family, field] =
      GENERATE(Row{"P-256", PSA_ECC_FAMILY_SECP_R1, 0}, Row{"K-163", PSA_ECC_FAMILY_SECT_K1, 163},
               Row{"K-233", PSA_ECC_FAMILY_SECT_K1, 233});
  INFO(name);
  Rig rig{{.field = field}};
  const CurvePair ours{name}, peer{name};
  const std::string message = random_string(80), digest = sha256(message);

  const Key key{{pair_on(family), ecdsa, rfc6979}, ours.secret};
  CHECK(key.bits() == static_cast<size_t>(ours.curve.bits()));
  CHECK(on_device(key.public_key()) == ours.public_key);
  CHECK(on_device(key.sign_hash(digest, rfc6979)) == ours.signature(digest));
  const std::string first = on_device(key.sign_hash(digest)),
                    second = on_device(key.sign_message(message));
  CHECK(ours.verifies(digest, first));
  CHECK(ours.verifies(digest, second));
  CHECK(first != second);
  CHECK_NOTHROW(on_device(key.verify_hash(digest, first)));

  const Key theirs{{public_of(pair_on(family)), ecdsa}, peer.public_key};
  const std::string signature = peer.signature(digest);
  CHECK_NOTHROW(on_device(theirs.verify_message(message, signature)));
  CHECK(theirs.verify_hash(flipped(digest, 0), signature).status == PSA_ERROR_INVALID_SIGNATURE);

  const Key made{{pair_on(family), PSA_ALG_ECDH, 0, key.bits()}};
  CHECK_NOTHROW(on_device(made.made));
  const std::string secret = in_library(made.exported());
  CHECK(secret.size() == ours.bytes);
  CHECK(on_device(made.agree(peer.public_key)) == CurvePair{name, secret}.shared_secret(peer));
}

TEST_CASE("each of psa's curves is the device's curve of that name") {
  // A point that is on one curve is on no other, and checking it takes a few products.
  const std::vector<std::pair<psa_ecc_family_t, std::vector<std::string>>> families{
      {PSA_ECC_FAMILY_SECP_R1, {"P-192", "P-224", "P-256", "P-384", "P-521"}},
      {PSA_ECC_FAMILY_SECP_K1, {"secp256k1"}},
      {PSA_ECC_FAMILY_SECT_R2, {"B-163"}},
      {PSA_ECC_FAMILY_BRAINPOOL_P_R1,
       {"brainpoolP160r1", "brainpoolP192r1", "brainpoolP224r1", "brainpoolP256r1",
        "brainpoolP320r1", "brainpoolP384r1", "brainpoolP512r1"}}};
  Rig rig{{.field = 163}};
  for (const auto& [family, names] : families) {
    for (const std::string& name : names) {
      INFO(name);
      const CurvePair pair{name, "\3"};
      const Key key{{public_of(pair_on(family)), ecdsa}, pair.public_key};
      CHECK_NOTHROW(on_device(key.made, 1));
      CHECK(key.bits() == static_cast<size_t>(pair.curve.bits()));
    }
  }
}

TEST_CASE("psa's deterministic ECDSA gives RFC 6979's signatures with each hash") {
  Rig rig;
  for (const auto& vector : tb::rfc6979_vectors()) {
    if (vector.curve != "P-192") continue;
    const auto& hash =
        *std::ranges::find(sha2, "sha" + std::to_string(vector.hash_bits), &NamedHash::name);
    const Key key{{secp, PSA_ALG_DETERMINISTIC_ECDSA(hash.alg)}, sim::to_octets(vector.d, 24)};
    CHECK(on_device(key.sign_message(vector.message)) ==
          sim::to_octets(vector.signature.r, 24) + sim::to_octets(vector.signature.s, 24));
  }
}

TEST_CASE("psa refuses bad keys, peers and signatures on a curve by name") {
  Rig rig;
  const CurvePair ours{"P-192"}, peer{"P-192"};
  const golden::Int& n = ours.curve.order;
  for (const golden::Int& d :
       std::vector<golden::Int>{0, n, n + 1, golden::power_of_two(192) - 1}) {
    CHECK(Key{{secp, ecdsa}, sim::to_octets(d, 24)}.made.status == PSA_ERROR_INVALID_ARGUMENT);
  }
  for (const golden::Int& d : std::vector<golden::Int>{1, n - 1}) {
    CHECK(Key{{secp, ecdsa}, sim::to_octets(d, 24)}.made.status == PSA_SUCCESS);
  }
  CHECK(Key{{secp, ecdsa, 0, 256}, ours.secret}.made.status == PSA_ERROR_INVALID_ARGUMENT);

  const Key key{{secp, PSA_ALG_ECDH, ecdh_hkdf}, ours.secret};
  for (const std::string& bad : {flipped(peer.public_key, 30), flipped(peer.public_key, 0),
                                 peer.public_key.substr(0, 25), "\4" + std::string(48, '\0')}) {
    CHECK(Key{{public_of(secp), ecdsa, 0, 192}, bad}.made.status == PSA_ERROR_INVALID_ARGUMENT);
    CHECK(key.agree(bad).status == PSA_ERROR_INVALID_ARGUMENT);
  }
  CHECK(key.agree("").status == PSA_ERROR_INVALID_ARGUMENT);
  CHECK(on_device(key.agree_and_derive(peer.public_key)) == derived(ours.shared_secret(peer)));

  const Key theirs{{public_of(secp), ecdsa, pkcs1}, peer.public_key};
  const std::string digest(32, '\0'), good = peer.signature(digest), r = good.substr(0, 24);
  for (const std::string& bad : {r + std::string(24, '\0'), r + sim::to_octets(n, 24),
                                 good.substr(1), good + '\0', std::string{}}) {
    CHECK(theirs.verify_hash(digest, bad).status == PSA_ERROR_INVALID_SIGNATURE);
  }
  CHECK(theirs.verify_hash(digest, good, pkcs1).status == PSA_ERROR_INVALID_ARGUMENT);
  CHECK_NOTHROW(on_device(theirs.verify_hash(digest, good)));
}

TEST_CASE("psa's X25519 takes RFC 7748's little-endian keys") {
  Rig rig;
  const tb::X25519Vector vector = tb::x25519_vectors().back();
  const Key key{{x25519, PSA_ALG_ECDH, ecdh_hkdf}, vector.k};
  CHECK(key.bits() == 255);
  CHECK(in_library(key.exported()) == golden::to_little_endian(golden::clamp(vector.k)));
  CHECK(on_device(key.public_key()) == golden::x25519_base(vector.k));
  CHECK(key.agree(tb::low_order_u().back()).status == PSA_ERROR_INVALID_ARGUMENT);
  CHECK(key.agree(vector.u.substr(1)).status == PSA_ERROR_INVALID_ARGUMENT);
  CHECK(on_device(key.agree(vector.u)) == vector.result);
  CHECK(on_device(key.agree_and_derive(vector.u)) == derived(vector.result));

  const Key made{{x25519, PSA_ALG_ECDH, 0, 255}};
  CHECK_NOTHROW(on_device(made.made));
  const std::string secret = in_library(made.exported());
  CHECK(golden::from_little_endian(secret) == golden::clamp(secret));
  CHECK(on_device(made.agree(vector.u)) == golden::x25519(secret, vector.u));

  const Key for_signing{{x25519, ecdsa}, vector.k};
  CHECK(for_signing.agree(vector.u).status == PSA_ERROR_NOT_PERMITTED);
  CHECK(for_signing.sign_hash(sha256("")).status == PSA_ERROR_INVALID_ARGUMENT);
}

TEST_CASE("an X25519 public key loses its bit 255, with a device as without") {
  Rig rig;
  const std::string u = golden::x25519_base(random_string(32));
  if (GENERATE(true, false)) REQUIRE(pk_psa_detach() == PSA_SUCCESS);
  const Key key{{public_of(x25519), PSA_ALG_ECDH}, flipped(u, 31, 0x80)};
  CHECK(in_library(key.exported()) == u);
}

TEST_CASE("psa has Ed25519 and Ed25519ph, which Mbed TLS itself lacks") {
  Rig rig;
  const Kind kind{ed25519, PSA_ALG_PURE_EDDSA, PSA_ALG_ED25519PH, 255};
  const Key key{kind};
  CHECK_NOTHROW(on_device(key.made));
  const std::string seed = in_library(key.exported()), point = golden::ed25519_public_key(seed);
  CHECK(on_device(key.public_key(), 1) == point);

  const Key theirs{{public_of(ed25519), PSA_ALG_PURE_EDDSA, PSA_ALG_ED25519PH}, point};
  for (const size_t length : {0, 5000}) {
    const std::string message = random_string(length), good = golden::ed25519_sign(seed, message);
    CHECK(on_device(key.sign_message(message)) == good);
    CHECK_NOTHROW(on_device(theirs.verify_message(message, good)));
  }
  const std::string good = golden::ed25519_sign(seed, "abc");
  CHECK_NOTHROW(on_device(key.verify_message("abc", good)));
  for (const std::string& bad : {flipped(good, 40), tb::with_order_added(good), good.substr(1)}) {
    CHECK(theirs.verify_message("abc", bad).status == PSA_ERROR_INVALID_SIGNATURE);
  }

  const std::string digest = sim::Hash{"sha512"}.digest("abc"),
                    prehashed = golden::ed25519_sign(seed, "abc", {.prehash = true});
  CHECK(on_device(key.sign_hash(digest, PSA_ALG_ED25519PH)) == prehashed);
  CHECK(on_device(key.sign_message("abc", PSA_ALG_ED25519PH)) == prehashed);
  CHECK_NOTHROW(on_device(theirs.verify_hash(digest, prehashed, PSA_ALG_ED25519PH)));
  CHECK(key.sign_hash(digest.substr(32), PSA_ALG_ED25519PH).status == PSA_ERROR_INVALID_ARGUMENT);
  CHECK(key.sign_hash(digest, PSA_ALG_PURE_EDDSA).status == PSA_ERROR_INVALID_ARGUMENT);
  CHECK(theirs.sign_message("abc").status == PSA_ERROR_INVALID_ARGUMENT);

  CHECK(Key{kind, seed + point}.made.status == PSA_ERROR_INVALID_ARGUMENT);
  for (const auto& [bad, reason] : tb::bad_ed25519_keys()) {
    CHECK(Key{{public_of(ed25519), PSA_ALG_PURE_EDDSA}, bad}.made.status ==
          PSA_ERROR_INVALID_ARGUMENT);
  }

  Kind verifying = kind;
  verifying.usage = PSA_KEY_USAGE_VERIFY_MESSAGE;
  CHECK(Key{verifying, seed}.sign_message("abc").status == PSA_ERROR_NOT_PERMITTED);
  CHECK(Key{{ed25519, PSA_ALG_ED25519PH}, seed}.sign_message("abc", PSA_ALG_PURE_EDDSA).status ==
        PSA_ERROR_NOT_PERMITTED);
}

// ---- RSA ----

TEST_CASE("psa's PKCS #1 v1.5 signatures are OpenSSL's") {
  Rig rig;
  const RsaPair pair{496, 528};
  const Key key{{rsa, PSA_ALG_RSA_PKCS1V15_SIGN(PSA_ALG_ANY_HASH), PSA_ALG_RSA_PKCS1V15_SIGN_RAW},
                pair.secret};
  const Key theirs{{public_of(rsa), PSA_ALG_RSA_PKCS1V15_SIGN(PSA_ALG_ANY_HASH)},
                   in_library(key.public_key())};
  auto hashes = sha2;
  hashes.push_back({"sha1", PSA_ALG_SHA_1});
#if MBEDTLS_VERSION_MAJOR > 2
  hashes.insert(hashes.end(), {{"sha3-224", PSA_ALG_SHA3_224}, {"sha3-512", PSA_ALG_SHA3_512}});
#endif
  for (const auto& [name, alg] : hashes) {
    INFO(name);
    const std::string digest = sim::Hash{name}.digest("abc");
    CHECK_NOTHROW(on_device(theirs.verify_hash(digest, pair.pkcs1_signature(name, digest),
                                               PSA_ALG_RSA_PKCS1V15_SIGN(alg))));
  }

  const std::string digest = sha256("abc"), good = pair.pkcs1_signature("sha256", digest);
  CHECK(on_device(key.sign_message("abc", pkcs1)) == good);
  const std::string block = pair.block_of(good);
  CHECK(on_device(key.sign_hash(block.substr(128 - 51), PSA_ALG_RSA_PKCS1V15_SIGN_RAW)) == good);
  CHECK(key.sign_hash(random_string(118), PSA_ALG_RSA_PKCS1V15_SIGN_RAW).status ==
        PSA_ERROR_INVALID_ARGUMENT);
  CHECK(key.sign_hash(digest.substr(1), pkcs1).status == PSA_ERROR_INVALID_ARGUMENT);

  // A fault in each part of the block, and numbers that are no signature at all.
  std::vector<std::string> bad{good.substr(1), '\0' + good, sim::to_octets(pair.numbers.n, 128)};
  for (const size_t at : {0, 1, 2, 75, 76, 91, 127})
    bad.push_back(pair.sign_block(flipped(block, at)));
  for (const std::string& signature : bad) {
    CHECK(theirs.verify_hash(digest, signature, pkcs1).status == PSA_ERROR_INVALID_SIGNATURE);
  }
}

TEST_CASE("psa verifies with RSA's longest modulus") {
  Rig rig;
  const std::string digest = sha256("abc");
  const RsaPair small{256, 256};
  const std::string info = small.block_of(small.pkcs1_signature("sha256", digest)).substr(64 - 52);
  const golden::Int block = sim::from_octets("\1" + std::string(458, '\xff') + info);
  // With e = 3 and n = s^3 - block, s is a signature, and no primes need to be found.
  const golden::Int s = golden::power_of_two(1365) * 9 / 8 + (block + 1) % 2, n = s * s * s - block;
  const Key key{{public_of(rsa), pkcs1}, tb::asn1(0x30, tb::asn1_integer(n) + tb::asn1_integer(3))};
  CHECK(key.bits() == 4096);
  CHECK_NOTHROW(on_device(key.verify_hash(digest, sim::to_octets(s, 512))));
  CHECK(key.verify_hash(digest, sim::to_octets(s + 1, 512)).status == PSA_ERROR_INVALID_SIGNATURE);
}

TEST_CASE("psa's PSS has the digest's length of salt, or any, and MGF1 with the same hash") {
  Rig rig;
  const RsaPair pair{512, 512};
  const Key key{{rsa, PSA_ALG_RSA_PSS(PSA_ALG_ANY_HASH), PSA_ALG_RSA_PSS_ANY_SALT(PSA_ALG_SHA_256)},
                pair.secret};
  const std::string digest = sha256("abc"), wide = sim::Hash{"sha512"}.digest("abc");
  const std::string ours = on_device(key.sign_hash(digest, pss));
  CHECK(pair.pss_verifies("sha256", digest, 32, ours));
  CHECK(on_device(key.sign_hash(digest, pss)) != ours);
  // 64 bytes of salt do not fit.
  const std::string short_salt = on_device(key.sign_hash(wide, PSA_ALG_RSA_PSS(PSA_ALG_SHA_512)));
  CHECK(pair.pss_verifies("sha512", wide, 62, short_salt));
  CHECK_NOTHROW(on_device(key.verify_hash(wide, short_salt, PSA_ALG_RSA_PSS(PSA_ALG_SHA_512))));

  for (const int salt : {0, 31, 32, 94}) {
    CAPTURE(salt);
    const std::string theirs = pair.pss_signature("sha256", digest, salt);
    CHECK_NOTHROW(
        on_device(key.verify_hash(digest, theirs, PSA_ALG_RSA_PSS_ANY_SALT(PSA_ALG_SHA_256))));
    CHECK(key.verify_hash(digest, theirs, pss).status ==
          (salt == 32 ? PSA_SUCCESS : PSA_ERROR_INVALID_SIGNATURE));
  }

  // The zeros, the one, the salt, H and the trailer.
  const std::string block = pair.block_of(ours);
  for (const auto& [at, mask] : {std::pair{1, 2}, {62, 2}, {70, 1}, {100, 1}, {127, 1}}) {
    CHECK(key.verify_hash(digest, pair.sign_block(flipped(block, at, mask)), pss).status ==
          PSA_ERROR_INVALID_SIGNATURE);
  }
  CHECK(key.verify_hash(flipped(digest, 0), ours, pss).status == PSA_ERROR_INVALID_SIGNATURE);

  // The driver has hashed for itself, and never come back through the library.
  CHECK(rig.deepest == 1);
  CHECK(rig.depth == 0);
}

// ---- Falling back ----

TEST_CASE("what the driver lacks is not supported, and the library does it") {
  Rig rig;
  const std::string digest = sim::Hash{"sha1"}.digest("abc");
  CHECK(in_library(hash(PSA_ALG_SHA_1, "abc")) == digest);

  const CurvePair pair{"P-192"};
  const Key key{{secp, PSA_ALG_DETERMINISTIC_ECDSA(PSA_ALG_SHA_1)}, pair.secret};
  CHECK(in_library(key.sign_hash(digest)) == pair.signature(digest, "sha1"));

  const RsaPair numbers{512, 512};
  const Key rsa_key{{rsa, PSA_ALG_RSA_PSS(PSA_ALG_SHA_1)}, numbers.secret};
  CHECK(numbers.pss_verifies("sha1", digest, 20, in_library(rsa_key.sign_hash(digest))));

  const Kind secp192k1{pair_on(PSA_ECC_FAMILY_SECP_K1), PSA_ALG_ECDH, 0, 192};
  const Key alice{secp192k1}, bob{secp192k1};
  CHECK(in_library(alice.agree(in_library(bob.public_key()))) ==
        in_library(bob.agree(in_library(alice.public_key()))));

  // Neither has it: this device has no binary field.
  const Kind koblitz{pair_on(PSA_ECC_FAMILY_SECT_K1), ecdsa, 0, 163};
  CHECK(Key{koblitz}.made.status == PSA_ERROR_NOT_SUPPORTED);
}

TEST_CASE("the library does what a small or a detached device cannot") {
  const bool detached = GENERATE(false, true);
  // No hashes, no Curve25519, and moduli of 0 bytes.
  Rig rig{{.hidden_capabilities = 1U << PK_CAPABILITIES_SHA2 | 1U << PK_CAPABILITIES_CURVE25519 |
                                  0x3ffU << PK_CAPABILITIES_MAX_BYTES}};
  rig.device.curve_bytes = 24;
  if (detached) REQUIRE(pk_psa_detach() == PSA_SUCCESS);

  const std::string digest = sha256("abc");
  CHECK(in_library(hash(PSA_ALG_SHA_256, "abc")) == digest);
  Hashing pieces;
  REQUIRE(psa_hash_setup(&pieces.state, PSA_ALG_SHA_256) == PSA_SUCCESS);
  REQUIRE(pieces.update("abc") == PSA_SUCCESS);
  CHECK(in_library(pieces.finish()) == digest);

  const CurvePair pair{"P-256"};
  CHECK(in_library(Key{{secp, rfc6979}, pair.secret}.sign_hash(digest)) == pair.signature(digest));
  const RsaPair numbers{512, 512};
  CHECK(in_library(Key{{rsa, pkcs1}, numbers.secret}.sign_hash(digest)) ==
        numbers.pkcs1_signature("sha256", digest));
  const tb::X25519Vector vector = tb::x25519_vectors().back();
  CHECK(in_library(Key{{x25519, PSA_ALG_ECDH}, vector.k}.agree(vector.u)) == vector.result);
  CHECK(Key{{ed25519, PSA_ALG_PURE_EDDSA, 0, 255}}.made.status == PSA_ERROR_NOT_SUPPORTED);
}

// ---- Buffers ----

TEST_CASE("psa's sizes suffice, and a smaller buffer is refused with nothing written") {
  Rig rig;
  const std::string digest = sha256("abc"), seed = random_string(32);
  const CurvePair pair{"P-192"};
  struct Row {
    Kind kind;
    std::string key, input;
    pk_psa_sign_entry* entry;
    size_t size;
  };
  for (const Row& row : std::vector<Row>{{{secp, ecdsa, 0, 192},
                                          pair.secret,
                                          digest,
                                          pkcore_transparent_sign_hash,
                                          PSA_SIGN_OUTPUT_SIZE(secp, 192, ecdsa)},
                                         {{rsa, pss, 0, 768},
                                          RsaPair{384, 384}.secret,
                                          digest,
                                          pkcore_transparent_sign_hash,
                                          PSA_SIGN_OUTPUT_SIZE(rsa, 768, pss)},
                                         {{ed25519, PSA_ALG_PURE_EDDSA, 0, 255},
                                          seed,
                                          "abc",
                                          pkcore_transparent_sign_message,
                                          PSA_SIGN_OUTPUT_SIZE(ed25519, 255, PSA_ALG_PURE_EDDSA)},
                                         {{secp, PSA_ALG_ECDH, 0, 192},
                                          pair.secret,
                                          pair.public_key,
                                          pkcore_transparent_key_agreement,
                                          PSA_RAW_KEY_AGREEMENT_OUTPUT_SIZE(secp, 192)},
                                         {{x25519, PSA_ALG_ECDH, 0, 255},
                                          seed,
                                          golden::x25519_base(seed),
                                          pkcore_transparent_key_agreement,
                                          PSA_RAW_KEY_AGREEMENT_OUTPUT_SIZE(x25519, 255)}}) {
    CAPTURE(row.kind.alg);
    const Key key{row.kind, row.key};
    const psa_algorithm_t alg = row.kind.alg;
    const uint8_t* input = unsigned_data(row.input);
    const Call through_library = [&](auto... output) {
      return alg == PSA_ALG_ECDH
                 ? psa_raw_key_agreement(alg, key.id, input, row.input.size(), output...)
                 : psa_sign_message(key.id, alg, input, row.input.size(), output...);
    };
    CHECK(call(through_library, 0).status == PSA_ERROR_BUFFER_TOO_SMALL);
    CHECK(call(through_library, row.size - 1).status == PSA_ERROR_BUFFER_TOO_SMALL);
    CHECK(on_device(call(through_library, row.size)).size() == row.size);

    // The library fills a buffer after a failure, so only the entry point shows the driver's part.
    const psa_key_attributes_t attributes = row.kind.attributes();
    std::string output(row.size, 'x');
    size_t length = 0;
    CHECK(row.entry(&attributes, unsigned_data(row.key), row.key.size(), alg, input,
                    row.input.size(), sim::writable_data(output), row.size - 1,
                    &length) == PSA_ERROR_BUFFER_TOO_SMALL);
    CHECK(output == std::string(row.size, 'x'));
  }
  const Call hashing = [](auto... output) {
    return psa_hash_compute(PSA_ALG_SHA_256, nullptr, 0, output...);
  };
  CHECK(call(hashing, 31).status == PSA_ERROR_BUFFER_TOO_SMALL);
  CHECK(on_device(call(hashing, 32), 1) == sha256(""));
}

TEST_CASE("the psa driver takes buffers that are unaligned, read-only or overlapping") {
  Rig rig;
  const CurvePair pair{"P-192"};
  const std::string message = random_string(201), digest = sha256(message);
  const std::string contents = "." + pair.secret + digest + message;
  const size_t size = contents.size();
  void* page = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  REQUIRE(page != MAP_FAILED);
  contents.copy(static_cast<char*>(page), size);
  REQUIRE(mprotect(page, size, PROT_READ) == 0);
  const uint8_t *secret = static_cast<uint8_t*>(page) + 1, *input = secret + 24, *text = input + 32;

  // The library may copy its caller's buffers, so these go to the entry points.
  const psa_key_attributes_t attributes = Kind{secp, rfc6979, 0, 192}.attributes();
  std::string output(49, '\0');
  uint8_t* odd = sim::writable_data(output) + 1;
  size_t length = 0;
  REQUIRE(pkcore_transparent_sign_hash(&attributes, secret, 24, rfc6979, input, 32, odd, 48,
                                       &length) == PSA_SUCCESS);
  CHECK(output.substr(1) == pair.signature(digest));
  REQUIRE(pkcore_transparent_hash_compute(PSA_ALG_SHA_256, text, message.size(), odd, 48,
                                          &length) == PSA_SUCCESS);
  CHECK(output.substr(1, 32) == digest);
  munmap(page, size);

  const Key key{{secp, rfc6979}, pair.secret};
  REQUIRE(psa_sign_hash(key.id, rfc6979, odd, 32, odd, 48, &length) == PSA_SUCCESS);
  CHECK(output.substr(1) == pair.signature(digest));
}

// ---- The device ----

TEST_CASE("a failure of the device is a named psa error, and the next call works") {
  Rig rig;
  Bus& bus = rig.bus();
  const std::string digest = sha256("abc"), seed = random_string(32);
  const Key key{{x25519, PSA_ALG_ECDH}, seed};
  const std::string peer = golden::x25519_base(digest);

  SECTION("it never finishes") {
    bus.stuck = true;
    CHECK(hash(PSA_ALG_SHA_256, "abc").status == PSA_ERROR_HARDWARE_FAILURE);
  }
  SECTION("it is reset between calls") {
    bus.reset();
    CHECK(hash(PSA_ALG_SHA_256, "abc").status == PSA_ERROR_COMMUNICATION_FAILURE);
  }
  SECTION("it is reset in a call") {
    bus.resets = true;
    CHECK(key.agree(peer).status == PSA_ERROR_COMMUNICATION_FAILURE);
  }
  SECTION("it is gone for a while, and nothing falls back") {
    Hashing open;
    REQUIRE(psa_hash_setup(&open.state, PSA_ALG_SHA_256) == PSA_SUCCESS);
    bus.unplugged = true;
    CHECK(open.update(random_string(64)) == PSA_ERROR_COMMUNICATION_FAILURE);
    CHECK(key.agree(peer).status == PSA_ERROR_COMMUNICATION_FAILURE);
    CHECK(hash(PSA_ALG_SHA_256, "abc").status == PSA_ERROR_COMMUNICATION_FAILURE);
    bus.unplugged = false;
    CHECK(open.finish().status == PSA_ERROR_BAD_STATE);
  }
  SECTION("it has no random bytes") {
    rig.has_random = false;
    CHECK(Key{{secp, ecdsa, 0, 256}}.made.status == PSA_ERROR_INSUFFICIENT_ENTROPY);
    CHECK(Key{{secp, ecdsa}, seed}.sign_hash(digest).status == PSA_ERROR_INSUFFICIENT_ENTROPY);
    CHECK(Key{{rsa, pss}, RsaPair{384, 384}.secret}.sign_hash(digest).status ==
          PSA_ERROR_INSUFFICIENT_ENTROPY);
  }
  SECTION("the application's own call is under way") {
    uint8_t own[32];
    pk_defer(&rig.device);
    REQUIRE(pk_hash(&rig.device, PK_SHA256, pk_bytes(nullptr, 0), own) == PK_PENDING);
    CHECK(hash(PSA_ALG_SHA_256, "abc").status == PSA_ERROR_BAD_STATE);
    CHECK(pk_finish(&rig.device) == PK_OK);
  }
  CHECK(on_device(hash(PSA_ALG_SHA_256, "abc"), 1) == digest);
  CHECK(rig.depth == 0);
}

TEST_CASE("what psa returns is what the bus has read") {
  Rig rig;
  const tb::X25519Vector vector = tb::x25519_vectors().back();
  const Key key{{x25519, PSA_ALG_ECDH}, vector.k};
  const auto inverted = [](std::string bytes) {
    for (char& byte : bytes) byte = static_cast<char>(~byte);
    return bytes;
  };
  rig.bus().flipped = ~0U;
  CHECK(on_device(hash(PSA_ALG_SHA_256, "abc"), 1) == inverted(sha256("abc")));
  CHECK(on_device(key.agree(vector.u)) == inverted(vector.result));
}

TEST_CASE("the psa driver attaches one device, which is ready") {
  Rig rig;
  CHECK(pk_psa_attach(&rig.config) == PSA_ERROR_BAD_STATE);
  Hashing open;
  REQUIRE(psa_hash_setup(&open.state, PSA_ALG_SHA_256) == PSA_SUCCESS);
  REQUIRE(pk_psa_detach() == PSA_SUCCESS);
  CHECK(open.update("abc") == PSA_ERROR_BAD_STATE);

  pk_device unready{};
  pk_psa_config config{};
  CHECK(pk_psa_attach(nullptr) == PSA_ERROR_INVALID_ARGUMENT);
  CHECK(pk_psa_attach(&config) == PSA_ERROR_INVALID_ARGUMENT);
  config.device = &unready;
  CHECK(pk_psa_attach(&config) == PSA_ERROR_BAD_STATE);
  config.device = &rig.device;
  config.lock = rig.config.lock;
  CHECK(pk_psa_attach(&config) == PSA_ERROR_INVALID_ARGUMENT);
  config.lock = nullptr;
  REQUIRE(pk_psa_attach(&config) == PSA_SUCCESS);
  CHECK(on_device(hash(PSA_ALG_SHA_256, "abc"), 1) == sha256("abc"));
}

TEST_CASE("two threads use psa at once, and a child after fork") {
  Rig rig;
  const CurvePair pairs[] = {CurvePair{"P-192"}, CurvePair{"P-192"}};
  // Only a 3.6 with MBEDTLS_THREADING_C guards its list of keys, so they are made first.
  const Key keys[] = {{{secp, rfc6979}, pairs[0].secret}, {{secp, rfc6979}, pairs[1].secret}};
  constexpr int rounds = 4;
  const std::string message = random_string(600);
  std::vector<Result> results[2];
  {
    const auto work = [&](int who) {
      for (int i = 0; i < rounds; ++i)
        results[who].push_back(keys[who].sign_message(message.substr(i)));
    };
    const std::jthread first{work, 0}, second{work, 1};
  }
  for (int who = 0; who < 2; ++who) {
    for (int i = 0; i < rounds; ++i) {
      CHECK(on_device(results[who][i]) == pairs[who].signature(sha256(message.substr(i))));
    }
  }
  CHECK(rig.deepest == 1);

  const std::string expected = pairs[0].signature(sha256("abc"));
  CHECK(tb::in_child([&] {
    const Result result = keys[0].sign_message("abc");
    return result.bytes == expected && result.cycles > 1000;
  }));
  CHECK(on_device(keys[0].sign_message("abc")) == expected);
}

TEST_CASE("the manual's psa example links for bare-metal RV32, and the driver calls no library") {
  const tb::TempDir dir;
  const auto undefined_in = [&](std::vector<std::string> command) {
    command.insert(command.begin(),
                   {"riscv64-unknown-elf-gcc", "-march=rv32imc", "-mabi=ilp32", "-ffreestanding",
                    "-std=c99", "-Wall", "-Wextra", "-Idriver", "-Iintegrations/psa", "-isystem",
                    "build/rv32/psa/include", "-DMBEDTLS_CONFIG_FILE=<bare.h>", "-nostdlib", "-r",
                    tb::warnings_are_errors() ? "-Werror" : "-Wno-error", "-o", dir / "all.o"});
    const auto linked = tb::run(command);
    INFO(linked.err);
    REQUIRE(linked.exit_code == 0);
    const std::string names = tb::run({"riscv64-unknown-elf-nm", "-uj", dir / "all.o"}).out;
    return tb::replaced(tb::replaced(names, "memcpy\n", ""), "memset\n", "");
  };
  const std::string psa = "build/rv32/libpkcore-psa.a", driver = "build/rv32/libpkcore.a";
  CHECK(undefined_in({"-Wl,--whole-archive", psa, driver}).empty());
  const std::string example = dir.write("example.c", tb::example("docs/psa.md", "c"));
  std::istringstream needed{undefined_in({example, psa, driver})};
  for (std::string name; needed >> name;) {
    INFO(name);
    CHECK((name == "board_random" || name.starts_with("psa_")));
  }
}
