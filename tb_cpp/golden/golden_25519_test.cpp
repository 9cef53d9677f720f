// The reference's SHA-2, X25519 and Ed25519, against OpenSSL and the RFCs' vectors.
#include "golden/sha2.h"
#include "sim/openssl/key.h"
#include "tb_cpp/support/key_support.h"
#include "tb_cpp/support/rfc_vectors.h"
#include "tb_cpp/support/support.h"

using golden::Ed25519Key;
using golden::from_little_endian;
using golden::to_little_endian;
using sim::Curve25519;
using sim::openssl::Key;
using tb::random_string;
namespace edwards = golden::edwards25519;

TEST_CASE(
    "the reference's SHA-2 and HMAC are OpenSSL's, at every length around the blocks' edges") {
  const int bits = GENERATE(224, 256, 384, 512);
  const sim::Hash openssl{"sha" + std::to_string(bits)};
  const std::string text = random_string(300);
  golden::Sha2 running{bits};
  for (size_t length = 0; length < text.size(); ++length) {
    CAPTURE(bits, length);
    const std::string message = text.substr(0, length), key = text.substr(length);
    CHECK(golden::sha2(bits, message) == openssl.digest(message));
    CHECK(running.digest() == openssl.digest(message));
    running.update(text.substr(length, 1));
    CHECK(golden::hmac_sha2(bits, key, message) == openssl.hmac(key, message));
  }
  for (const auto& vector : tb::hmac_vectors()) {
    CHECK(golden::hmac_sha2(bits, vector.key, vector.message).starts_with(vector.tags.at(bits)));
  }
  CHECK_THROWS_AS(golden::Sha2{160}, std::invalid_argument);
}

TEST_CASE("the reference's X25519 gives the answers of RFC 7748") {
  for (const auto& [k, u, result] : tb::x25519_vectors()) CHECK(golden::x25519(k, u) == result);
  std::string k = to_little_endian(9), u = k;
  int steps = 0;
  for (const auto& [count, expected] : tb::x25519_iterated()) {
    for (; steps < count; ++steps) u = std::exchange(k, golden::x25519(k, u));
    CHECK(k == expected);
  }
}

TEST_CASE("the reference's X25519 is OpenSSL's, on any 32 bytes") {
  std::vector<std::string> points{to_little_endian(2), to_little_endian(edwards::p() + 9),
                                  std::string(32, '\xff')};
  while (points.size() < 30) points.push_back(random_string(32));
  for (const std::string& u : points) {
    const std::string k = random_string(32);
    CAPTURE(from_little_endian(k), from_little_endian(u));
    const Key ours = Key::from_der(tb::private_key_der(Curve25519::x25519, k));
    const Key theirs = Key::from_public_der(tb::public_key_der(Curve25519::x25519, u));
    CHECK(golden::x25519_base(k) == ours.raw_public_key());
    CHECK(golden::x25519(k, u) == ours.derive(theirs, false));
  }
  for (const std::string& u : tb::low_order_u()) {
    CHECK(golden::x25519(random_string(32), u) == to_little_endian(0));
  }
  CHECK_THROWS_AS(golden::x25519(random_string(32), "\x09"), std::invalid_argument);
}

TEST_CASE("the reference's Ed25519 gives the answers of RFC 8032, each in its own variant only") {
  for (const auto& vector : tb::ed25519_vectors()) {
    CAPTURE(vector.name);
    const auto verifies = [&](const golden::Ed25519Variant& variant) {
      return golden::ed25519_verify(vector.public_key, vector.message, vector.signature, variant);
    };
    CHECK(golden::ed25519_public_key(vector.seed) == vector.public_key);
    CHECK(golden::ed25519_sign(vector.seed, vector.message, vector.variant) == vector.signature);
    CHECK(verifies(vector.variant));
    CHECK_FALSE(verifies({!vector.variant.prehash, vector.variant.context}));
    CHECK_FALSE(verifies({vector.variant.prehash, vector.variant.context + "x"}));
  }
}

TEST_CASE("the reference's Ed25519 is OpenSSL's, and refuses a changed signature") {
  for (int length = 0; length < 200; length += 16) {
    const std::string seed = random_string(32), message = random_string(length);
    CAPTURE(from_little_endian(seed), length);
    const Key openssl = Key::from_der(tb::private_key_der(Curve25519::ed25519, seed));
    const std::string key = openssl.raw_public_key();
    std::string signature = openssl.sign_message(message);
    CHECK(golden::ed25519_public_key(seed) == key);
    CHECK(golden::ed25519_sign(seed, message) == signature);
    CHECK(golden::ed25519_verify(key, message, signature));
    CHECK_FALSE(golden::ed25519_verify(key, message, tb::with_order_added(signature)));
    CHECK_FALSE(golden::ed25519_verify(key, message, signature + '\0'));
    signature[tb::random_int(0, 63)] ^= static_cast<char>(1 << tb::random_int(0, 7));
    CHECK_FALSE(golden::ed25519_verify(key, message, signature));
  }
}

TEST_CASE("the reference names what is wrong with an Ed25519 key") {
  CHECK(edwards::contains(edwards::base()));
  CHECK(golden::ed25519_validate(edwards::encode(edwards::base())) == Ed25519Key::valid);
  const std::map<sim::Status, Ed25519Key> verdicts{
      {sim::Status::out_of_range, Ed25519Key::out_of_range},
      {sim::Status::not_on_curve, Ed25519Key::not_on_curve},
      {sim::Status::not_in_subgroup, Ed25519Key::not_in_subgroup}};
  for (const auto& [key, status] : tb::bad_ed25519_keys()) {
    CAPTURE(from_little_endian(key));
    CHECK(golden::ed25519_validate(key) == verdicts.at(status));
  }
}
