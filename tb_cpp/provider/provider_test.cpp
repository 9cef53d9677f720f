// The provider's algorithms through libcrypto, with the default provider as the other party.
#include <openssl/core_names.h>
#include <openssl/param_build.h>
#include <openssl/rsa.h>
#include <sys/mman.h>

#include "sim/base/octets.h"
#include "tb_cpp/provider/provider_support.h"
#include "tb_cpp/support/modular_support.h"
#include "tb_cpp/support/rfc_vectors.h"

namespace {

using namespace tb::provider;
using sim::unsigned_data;
using sim::writable_data;
using sim::openssl::own;
using tb::contains;
using tb::random_string;

const Options oaep = {{"rsa_padding_mode", "oaep"}};

struct Parties {
  // One key, in each library.
  struct Both {
    Key ours, theirs;
  };
  Both from_der(const std::string& der) const { return {ours.key(der), theirs.key(der)}; }
  Both key(const std::string& type) const { return from_der(seeded_key(type)); }

  // Each verifies what the other signs. Gives the log.
  std::string cross_check(const Both& key, const char* hash, const Options& options = {}) const {
    const std::string message = random_string(tb::random_int(1, 200));
    const auto signature = ours.sign(key.ours, hash, message, options);
    INFO(errors());
    CHECK(theirs.verify(key.theirs, hash, message, signature.value(), options));
    CHECK(ours.verify(key.ours, hash, message,
                      theirs.sign(key.theirs, hash, message, options).value(), options));
    return ours.logged();
  }

  std::string cross_derive(const std::string& type, const Options& options = {}) const {
    const Both own = key(type), peer = key(type);
    CHECK(ours.derive(own.ours, peer.ours, options).value() ==
          theirs.derive(peer.theirs, own.theirs, options).value());
    return ours.logged();
  }

  std::string cross_encrypt(const Both& key, const std::string& message,
                            const Options& options) const {
    CHECK(theirs.decrypt(key.theirs, ours.encrypt(key.ours, message, options).value(), options) ==
          message);
    CHECK(ours.decrypt(key.ours, theirs.encrypt(key.theirs, message, options).value(), options) ==
          message);
    return ours.logged();
  }

  const Accelerated ours;
  const Library theirs;
};

std::string flipped(std::string bytes) {
  bytes.back() ^= 1;
  return bytes;
}

std::string ecdsa_der(const golden::Int& r, const golden::Int& s) {
  return tb::asn1(0x30, tb::asn1_integer(r) + tb::asn1_integer(s));
}

Key rsa_without_primes(const Library& library, const golden::RsaKey& numbers) {
  const auto builder = own(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
  const auto n = sim::openssl::to_bignum(numbers.n), e = sim::openssl::to_bignum(numbers.e),
             d = sim::openssl::to_bignum(numbers.d);
  OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_N, n.get());
  OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_E, e.get());
  OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_D, d.get());
  return library.from_values("RSA",
                             own(OSSL_PARAM_BLD_to_param(builder.get()), OSSL_PARAM_free).get());
}

}  // namespace

TEST_CASE_METHOD(Parties,
                 "ECDSA runs on the device on each curve that it has, and else in software") {
  for (const golden::Curve* curve : tb::in_openssl(sim::named_curves())) {
    CAPTURE(curve->name);
    const bool binary = curve->name[0] == 'K' || curve->name[0] == 'B';
    const bool lacking = binary && !contains(curve->name, "163");
    CHECK(cross_check(key(curve->name), "SHA256") == (lacking ? "" : "sign EC, verify EC"));
  }
}

TEST_CASE_METHOD(Parties, "ECDSA takes any digest, and refuses a changed or malformed signature") {
  const Both pair = key("P-256");
  for (const std::string& digest : {std::string(32, '\0'), random_string(20), random_string(64)}) {
    CHECK(theirs.verify_digest(pair.theirs, digest, ours.sign_digest(pair.ours, digest).value()));
    CHECK(ours.logged() == "sign EC");
  }
  CHECK_FALSE(ours.sign_digest(pair.ours, random_string(31), {{"digest", "SHA256"}}));

  const std::string good = theirs.sign(pair.theirs, "SHA3-256", "message").value();
  const golden::Int& n = sim::curve_named("P-256").order;
  const std::string long_form = good.substr(0, 1) + "\x81" + good.substr(1);
  for (const std::string& bad : {flipped(good), good + '\0', long_form, std::string{},
                                 ecdsa_der(0, 1), ecdsa_der(1, n), ecdsa_der(n << 64, 1)}) {
    errors();
    CHECK_FALSE(ours.verify(pair.ours, "SHA3-256", "message", bad));
    CHECK(contains(errors(), "bad signature"));
  }
  CHECK(ours.verify(pair.ours, "SHA3-256", "message", good));
}

TEST_CASE_METHOD(Parties, "Ed25519 gives the default provider's signatures, and refuses others") {
  const Both pair = key("ED25519");
  for (const size_t length : {0, 100, 4200}) {
    const std::string message = random_string(length);
    const std::string signature = theirs.sign(pair.theirs, nullptr, message).value();
    CHECK(ours.sign(pair.ours, nullptr, message) == signature);
    CHECK(ours.verify(pair.ours, nullptr, message, signature));
    CHECK(ours.logged() == "sign ED25519, verify ED25519");
  }
  const std::string good = theirs.sign(pair.theirs, nullptr, "message").value();
  for (const std::string& bad : {flipped(good), tb::with_order_added(good), good.substr(1)}) {
    CHECK_FALSE(ours.verify(pair.ours, nullptr, "message", bad));
  }
}

#if OPENSSL_VERSION_PREREQ(3, 2)

TEST_CASE_METHOD(Parties, "ECDSA's nonce-type gives the signatures of RFC 6979") {
  const Both pair = key("P-256");
  const Options deterministic = {{"nonce-type", "1"}};
  for (const std::string hash : {"SHA224", "SHA256", "SHA384", "SHA512", "SHA3-256"}) {
    CHECK(ours.sign(pair.ours, hash.c_str(), "sample", deterministic).value() ==
          theirs.sign(pair.theirs, hash.c_str(), "sample", deterministic).value());
    CHECK(ours.logged() == (hash == "SHA3-256" ? "" : "sign EC"));
  }
}

TEST_CASE_METHOD(Parties, "Ed25519's instance and context-string are heeded") {
  const Both pair = key("ED25519");
  const auto [options, valid] = GENERATE(table<Options, bool>({
      {{{"instance", "Ed25519ctx"}, {"context-string", "foo"}}, true},
      {{{"instance", "ed25519PH"}, {"context-string", "foo"}}, true},
      {{{"instance", "Ed25519ph"}}, true},
      {{{"instance", "Ed25519ctx"}}, false},
      {{{"context-string", "foo"}}, false},
  }));
  const Result expected = theirs.sign(pair.theirs, nullptr, "message", options);
  CHECK(ours.sign(pair.ours, nullptr, "message", options) == expected);
  if (valid) CHECK(ours.verify(pair.ours, nullptr, "message", expected.value(), options));
  CHECK(ours.logged() == (valid ? "sign ED25519, verify ED25519" : ""));
}

TEST_CASE_METHOD(Parties, "OAEP stays on the device whatever is set for implicit rejection") {
  const Both pair = key("RSA");
  const Options options = {{"rsa_pkcs1_implicit_rejection", "0"}, oaep.front()};
  CHECK(ours.decrypt(pair.ours, theirs.encrypt(pair.theirs, "m", oaep).value(), options) == "m");
  CHECK(ours.logged() == "decrypt RSA");
}

#endif
#if OPENSSL_VERSION_PREREQ(3, 4)

TEST_CASE_METHOD(Parties, "Ed25519 signs a message, or Ed25519ph a digest, through EVP_PKEY_sign") {
  const Both pair = key("ED25519");
  const Options prehashed = {{"instance", "Ed25519ph"}};
  const std::string input = random_string(64);
  const std::string expected = theirs.sign_digest(pair.theirs, input, prehashed).value();
  CHECK(ours.sign_digest(pair.ours, input, prehashed) == expected);
  CHECK(ours.verify_digest(pair.ours, input, expected, prehashed));
  CHECK_FALSE(ours.sign_digest(pair.ours, input.substr(1), prehashed));
  CHECK_FALSE(ours.sign_digest(pair.ours, input));
  CHECK(ours.logged() == "sign ED25519, verify ED25519");

  const auto scheme = own(EVP_SIGNATURE_fetch(ours.get(), "ED25519", nullptr), EVP_SIGNATURE_free);
  const Context context = ours.context(pair.ours, EVP_PKEY_sign_init);
  std::string signature(64, '\0');
  size_t length = signature.size();
  REQUIRE(EVP_PKEY_sign_message_init(context.get(), scheme.get(), nullptr) == 1);
  CHECK(EVP_PKEY_sign(context.get(), writable_data(signature), &length, unsigned_data(input), 64) ==
        1);
  CHECK(signature == theirs.sign(pair.theirs, nullptr, input));
  CHECK(ours.logged() == "sign ED25519");
}

TEST_CASE_METHOD(Parties, "a combined name of a scheme and a hash is left to software") {
  const Both pair = key("RSA");
  const auto scheme =
      own(EVP_SIGNATURE_fetch(ours.get(), "RSA-SHA256", nullptr), EVP_SIGNATURE_free);
  const Context context = ours.context(pair.ours, EVP_PKEY_sign_init);
  std::string signature(128, '\0');
  size_t length = signature.size();
  REQUIRE(EVP_PKEY_sign_message_init(context.get(), scheme.get(), nullptr) == 1);
  CHECK(EVP_PKEY_sign(context.get(), writable_data(signature), &length, unsigned_data("m"), 1) ==
        1);
  CHECK(signature == theirs.sign(pair.theirs, "SHA256", "m"));
  CHECK(ours.logged().empty());
}

TEST_CASE_METHOD(Parties, "a key from dhkem-ikm is the default provider's") {
  const Options seeded = {{"dhkem-ikm", std::string(32, 'k')}};
  CHECK(private_der(ours.generate("X25519", seeded)) ==
        private_der(theirs.generate("X25519", seeded)));
  CHECK(ours.logged().empty());
}

#endif

TEST_CASE_METHOD(Parties, "PKCS #1 v1.5 gives the default provider's signatures") {
  const Both pair = key("RSA");
  for (const char* hash : {"SHA1", "SHA256", "SHA512-224", "SHA3-384", "MD5-SHA1"}) {
    CAPTURE(hash);
    const std::string signature = theirs.sign(pair.theirs, hash, "message").value();
    CHECK(ours.sign(pair.ours, hash, "message") == signature);
    CHECK(ours.verify(pair.ours, hash, "message", signature));
    CHECK(ours.logged() == "sign RSA, verify RSA");
  }
  CHECK(ours.sign_digest(pair.ours, "bare").value() == theirs.sign_digest(pair.theirs, "bare"));
  CHECK(ours.logged() == "sign RSA");

  const std::string good = theirs.sign(pair.theirs, "SHA256", "message").value();
  CHECK_FALSE(ours.verify(pair.ours, "SHA512-256", "message", good));
  for (const std::string& bad : {flipped(good), '\0' + good, std::string(good.size(), '\xff')}) {
    CHECK_FALSE(ours.verify(pair.ours, "SHA256", "message", bad));
  }
}

TEST_CASE_METHOD(Parties, "PSS's salt lengths and MGF1's hash are the default provider's") {
  const Both pair = key("RSA");
  const auto pss = [](const std::string& salt) {
    Options options = {{"rsa_padding_mode", "pss"}};
    if (!salt.empty()) options.emplace_back("rsa_pss_saltlen", salt);
    return options;
  };
  const std::vector<std::string> salts = {"", "digest", "max", "auto", "0", "32", "94"};
  for (const std::string made : {"", "digest", "max", "auto", "0"}) {
    const std::string signature = ours.sign(pair.ours, "SHA256", "message", pss(made)).value();
    CHECK(ours.logged() == "sign RSA");
    const std::string model = theirs.sign(pair.theirs, "SHA256", "message", pss(made)).value();
    for (const std::string& asked : salts) {
      CAPTURE(made, asked);
      const bool valid = theirs.verify(pair.theirs, "SHA256", "message", model, pss(asked));
      CHECK(theirs.verify(pair.theirs, "SHA256", "message", signature, pss(asked)) == valid);
      CHECK(ours.verify(pair.ours, "SHA256", "message", model, pss(asked)) == valid);
      CHECK(ours.logged() == "verify RSA");
    }
  }
  CHECK(cross_check(pair, "SHA384", {{"rsa_padding_mode", "pss"}, {"rsa_mgf1_md", "SHA1"}}) ==
        "sign RSA, verify RSA");
  CHECK_FALSE(ours.sign(pair.ours, "SHA256", "message", pss("95")));
}

TEST_CASE_METHOD(Parties, "an RSA-PSS key keeps its restrictions") {
  const Key made = ours.generate("RSA-PSS", {{"rsa_keygen_bits", "1024"},
                                             {"rsa_pss_keygen_md", "SHA384"},
                                             {"rsa_pss_keygen_saltlen", "20"}});
  const Both pair = from_der(private_der(made));
  CHECK(cross_check(pair, "SHA384") == "sign RSA, verify RSA");
  CHECK_THROWS(ours.signer(pair.ours, "SHA256"));
  CHECK_THROWS(ours.signer(pair.ours, "SHA384", {{"rsa_pss_saltlen", "19"}}));
}

TEST_CASE_METHOD(Parties, "RSA keys of unusual shapes run on the device") {
  const Options pss = {{"rsa_padding_mode", "pss"}};
  // With 8n + 1 bits, PSS's block is a byte shorter than the modulus.
  const golden::RsaKey uneven = tb::random_rsa_key(320, 449, 3);
  CHECK(cross_check(from_der(tb::private_key_der(uneven)), "SHA256", pss) ==
        "sign RSA, verify RSA");
  CHECK(cross_check({rsa_without_primes(ours, uneven), rsa_without_primes(theirs, uneven)},
                    "SHA256") == "sign RSA, verify RSA");
  const Key three = ours.generate("RSA", {{"rsa_keygen_bits", "1024"}, {"rsa_keygen_primes", "3"}});
  CHECK(cross_check(from_der(private_der(three)), "SHA256") == "sign RSA, verify RSA");
}

TEST_CASE_METHOD(Parties, "the device takes a modulus of 4,096 bits") {
  const Both pair = from_der(tb::private_key_der(tb::random_rsa_key(2048, 2048, 3)));
  CHECK(ours.verify(pair.ours, "SHA256", "m", theirs.sign(pair.theirs, "SHA256", "m").value()));
  CHECK(ours.logged() == "verify RSA");
}

TEST_CASE_METHOD(Parties,
                 "a long exponent on a long modulus is refused, as by the default provider") {
  const golden::Int one = 1;
  golden::RsaKey numbers;
  numbers.n = (one << 3072) + 1;
  numbers.e = (one << 64) + 1;
  CHECK_FALSE(theirs.encrypt(rsa_without_primes(theirs, numbers), "m", oaep));
  errors();
  CHECK_FALSE(ours.encrypt(rsa_without_primes(ours, numbers), "m", oaep));
  CHECK(contains(errors(), "bad e value"));
  CHECK(ours.logged().empty());
}

TEST_CASE_METHOD(Parties, "a faulty key is refused by name") {
  const golden::Curve& curve = sim::curve_named("P-256");
  CHECK_FALSE(ours.sign(ours.key(tb::private_key_der(curve, curve.order + 1)), "SHA256", "m"));
  CHECK(contains(errors(), "out_of_range"));

  golden::RsaKey faulty = tb::random_rsa_key(512, 512);
  faulty.dp ^= 2;
  CHECK_FALSE(ours.sign(ours.key(tb::private_key_der(faulty)), "SHA256", "m"));
  CHECK(contains(errors(), "bad_input"));

  const std::string signature = theirs.sign(key("ED25519").theirs, nullptr, "m").value();
  for (const auto& [point, status] : tb::bad_ed25519_keys()) {
    const Key bad = ours.key(tb::public_key_der(sim::Curve25519::ed25519, point));
    CHECK_FALSE(ours.verify(bad, nullptr, "m", signature));
    CHECK(contains(errors(), std::string{name(status)}));
  }
}

TEST_CASE_METHOD(Parties, "OAEP takes its hashes and its label, and refuses a changed ciphertext") {
  const Both pair = key("RSA");
  Options full = oaep;
  full.insert(full.end(),
              {{"rsa_oaep_md", "SHA256"}, {"rsa_mgf1_md", "SHA384"}, {"rsa_oaep_label", "00ff"}});
  CHECK(cross_encrypt(pair, "", oaep) == "encrypt RSA, decrypt RSA");
  CHECK(cross_encrypt(pair, random_string(62), full) == "encrypt RSA, decrypt RSA");
  CHECK_FALSE(ours.encrypt(pair.ours, random_string(63), full));

  const std::string ciphertext = theirs.encrypt(pair.theirs, "message", full).value();
  CHECK_FALSE(ours.decrypt(pair.ours, flipped(ciphertext), full));
  CHECK_FALSE(ours.decrypt(pair.ours, ciphertext + '\0', full));
  full.back().second = "00fe";
  CHECK_FALSE(ours.decrypt(pair.ours, ciphertext, full));
}

TEST_CASE_METHOD(Parties, "ECDH and X25519 give the default provider's secrets") {
  CHECK(cross_derive("X25519") == "derive X25519");
  CHECK(cross_derive("P-256") == "derive EC");
  CHECK(cross_derive("P-256",
                     {{"kdf-type", "X963KDF"}, {"kdf-digest", "SHA256"}, {"kdf-outlen", "50"}}) ==
        "derive EC");
  CHECK(cross_derive("P-256", {{"kdf-type", "X963KDF"},
                               {"kdf-digest", "SHA1"},
                               {"kdf-outlen", "16"},
                               {"kdf-ukm", "shared"}}) == "derive EC");
  if (!tb::openssl_has("K-163")) return;
  CHECK(cross_derive("K-163") == "derive EC");
  CHECK(cross_derive("K-163", {{"ecdh_cofactor_mode", "1"}}) == "derive EC");
}

TEST_CASE_METHOD(Parties, "a peer of low order, or on another curve, is refused") {
  const Both pair = key("X25519");
  const Key low = ours.key(tb::public_key_der(sim::Curve25519::x25519, tb::low_order_u().back()));
  CHECK_FALSE(ours.derive(pair.ours, low));
  CHECK(contains(errors(), "not_in_subgroup"));
  CHECK(ours.logged() == "derive X25519");
  CHECK_FALSE(ours.derive(key("P-256").ours, key("P-224").ours));
  CHECK(cross_derive("X25519") == "derive X25519");

  if (!tb::openssl_has("K-163")) return;
  const std::string order_two = '\4' + std::string(41, '\0') + '\1';
  CHECK_FALSE(ours.derive(key("K-163").ours,
                          ours.key(tb::public_key_der(sim::curve_named("K-163"), order_two))));
  CHECK(contains(errors(), "not_in_subgroup"));
}

TEST_CASE_METHOD(Parties, "a key from the device is a valid pair, and new each time") {
  const auto [type, options] = GENERATE(table<std::string, Options>({
      {"EC", {{"group", "P-256"}}},
      {"EC", {{"group", "P-224"}, {"encoding", "explicit"}}},
      {"X25519", {}},
      {"ED25519", {}},
  }));
  const Key made = ours.generate(type.c_str(), options);
  CHECK(ours.logged() == "keygen " + type);
  CHECK(EVP_PKEY_check(ours.context(made, [](EVP_PKEY_CTX*) { return 1; }).get()) == 1);
  const std::string der = private_der(made);
  CHECK(EVP_PKEY_eq(theirs.key(der).get(), made.get()) == 1);
  CHECK(der.size() == private_der(theirs.generate(type.c_str(), options)).size());
  CHECK(der != private_der(ours.generate(type.c_str(), options)));
}

TEST_CASE_METHOD(Parties, "an X25519 key from the device is clamped") {
  // By chance, a key is so once in 32 times.
  for (int i = 0; i < 3; ++i) {
    const std::string secret = private_der(ours.generate("X25519")).substr(16);
    CHECK((secret.front() & 0x07) == 0);
    CHECK((secret.back() & 0xc0) == 0x40);
  }
}

TEST_CASE_METHOD(Parties, "the device makes a key on a curve that is given by its numbers") {
  const Key model = theirs.generate("EC", {{"group", "P-256"}});
  char field[32];
  unsigned char numbers[5][32], generator[65];
  OSSL_PARAM curve[] = {OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_FIELD_TYPE, field, sizeof field),
                        OSSL_PARAM_BN(OSSL_PKEY_PARAM_EC_P, numbers[0], 32),
                        OSSL_PARAM_BN(OSSL_PKEY_PARAM_EC_A, numbers[1], 32),
                        OSSL_PARAM_BN(OSSL_PKEY_PARAM_EC_B, numbers[2], 32),
                        OSSL_PARAM_BN(OSSL_PKEY_PARAM_EC_ORDER, numbers[3], 32),
                        OSSL_PARAM_BN(OSSL_PKEY_PARAM_EC_COFACTOR, numbers[4], 32),
                        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_EC_GENERATOR, generator, 65),
                        OSSL_PARAM_END};
  REQUIRE(EVP_PKEY_get_params(model.get(), curve) == 1);

  const Context context =
      own(EVP_PKEY_CTX_new_from_name(ours.get(), "EC", nullptr), EVP_PKEY_CTX_free);
  EVP_PKEY* made = nullptr;
  REQUIRE(EVP_PKEY_keygen_init(context.get()) == 1);
  REQUIRE(EVP_PKEY_CTX_set_params(context.get(), curve) == 1);
  EVP_PKEY_keygen(context.get(), &made);
  const Key read = theirs.key(private_der(own(made, EVP_PKEY_free)));
  CHECK(ours.logged() == "keygen EC");
  CHECK(EVP_PKEY_parameters_eq(read.get(), model.get()) == 1);
  CHECK(EVP_PKEY_check(theirs.context(read, [](EVP_PKEY_CTX*) { return 1; }).get()) == 1);
}

TEST_CASE_METHOD(Parties, "other curves, sizes and paddings are done in software, and not logged") {
  const Both twisted = from_der(private_der(ours.generate("EC", {{"group", "brainpoolP256t1"}})));
  CHECK(cross_check(twisted, "SHA256").empty());
  CHECK(ours.derive(twisted.ours, twisted.ours).value() ==
        theirs.derive(twisted.theirs, twisted.theirs));
  CHECK(cross_check(from_der(private_der(ours.generate("ED448"))), nullptr).empty());

  const Both wide = from_der(tb::private_key_der(tb::random_rsa_key(2056, 2056)));
  CHECK(cross_check(wide, "SHA256").empty());
  CHECK(cross_encrypt(wide, "message", oaep).empty());

  const Both pair = from_der(private_der(ours.generate("RSA", {{"rsa_keygen_bits", "1024"}})));
  CHECK(cross_check(pair, "SHA256", {{"rsa_padding_mode", "x931"}}).empty());
  CHECK(cross_encrypt(pair, "message", {{"rsa_padding_mode", "pkcs1"}}).empty());
  CHECK(cross_encrypt(pair, '\0' + random_string(127), {{"rsa_padding_mode", "none"}}).empty());
}

TEST_CASE_METHOD(Parties, "a signature's size is the longest, and a short buffer gets nothing") {
  const auto [type, hash, longest] = GENERATE(table<std::string, const char*, size_t>(
      {{"P-256", "SHA256", 72}, {"ED25519", nullptr, 64}, {"RSA", "SHA256", 128}}));
  const Signer signer = ours.signer(key(type).ours, hash);
  size_t length = 0;
  CHECK(EVP_DigestSign(signer.get(), nullptr, &length, unsigned_data("m"), 1) == 1);
  CHECK(length == longest);

  std::string buffer(longest, '?');
  length = longest - 1;
  CHECK(EVP_DigestSign(signer.get(), writable_data(buffer), &length, unsigned_data("m"), 1) == 0);
  CHECK(contains(errors(), "output buffer too small"));
  CHECK(buffer == std::string(longest, '?'));
  CHECK(ours.logged().empty());
}

TEST_CASE_METHOD(Parties, "a buffer too short for a secret or a ciphertext gets nothing") {
  std::string buffer(128, '?');
  const Both x = key("X25519"), rsa = key("RSA");
  const Context exchange = ours.context(x.ours, EVP_PKEY_derive_init);
  REQUIRE(EVP_PKEY_derive_set_peer(exchange.get(), x.ours.get()) == 1);
  size_t length = 31;
  CHECK(EVP_PKEY_derive(exchange.get(), writable_data(buffer), &length) == 0);
  length = 127;
  CHECK(EVP_PKEY_encrypt(ours.context(rsa.ours, EVP_PKEY_encrypt_init, oaep).get(),
                         writable_data(buffer), &length, unsigned_data("m"), 1) <= 0);
  const std::string ciphertext = theirs.encrypt(rsa.theirs, random_string(80), oaep).value();
  length = 79;
  CHECK(EVP_PKEY_decrypt(ours.context(rsa.ours, EVP_PKEY_decrypt_init, oaep).get(),
                         writable_data(buffer), &length, unsigned_data(ciphertext), 128) <= 0);
  CHECK(buffer == std::string(128, '?'));
}

TEST_CASE_METHOD(Parties, "a copied or restarted context signs its own message only") {
  const Both pair = key(GENERATE("P-256", "RSA"));
  const auto signs = [&](const Signer& signer, const std::string& message) {
    return theirs.verify(pair.theirs, "SHA256", message, finish(signer).value());
  };
  Signer first = ours.signer(pair.ours, "SHA256");
  const Signer second = own(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  EVP_DigestSignUpdate(first.get(), "ab", 2);
  REQUIRE(EVP_MD_CTX_copy_ex(second.get(), first.get()) == 1);
  EVP_DigestSignUpdate(first.get(), "c", 1);
  EVP_DigestSignUpdate(second.get(), "d", 1);
  CHECK(signs(first, "abc"));
  first.reset();
  CHECK(signs(second, "abd"));

  REQUIRE(EVP_DigestSignInit(second.get(), nullptr, nullptr, nullptr, nullptr) == 1);
  EVP_DigestSignUpdate(second.get(), "e", 1);
  CHECK(signs(second, "e"));
  const std::string line = EVP_PKEY_is_a(pair.ours.get(), "EC") == 1 ? "sign EC" : "sign RSA";
  CHECK(ours.logged() == line + ", " + line + ", " + line);
}

TEST_CASE_METHOD(Parties, "a copied exchange keeps its peer") {
  const Both pair = key(GENERATE("P-256", "X25519"));
  Context first = ours.context(pair.ours, EVP_PKEY_derive_init);
  REQUIRE(EVP_PKEY_derive_set_peer(first.get(), pair.ours.get()) == 1);
  const Context second = own(EVP_PKEY_CTX_dup(first.get()), EVP_PKEY_CTX_free);
  first.reset();
  std::string secret(32, '\0');
  size_t length = secret.size();
  CHECK(EVP_PKEY_derive(second.get(), writable_data(secret), &length) == 1);
  CHECK(secret == theirs.derive(pair.theirs, pair.theirs));
  CHECK(contains(ours.logged(), "derive"));
}

TEST_CASE_METHOD(Parties, "buffers may be unaligned or read-only, and X25519 is little-endian") {
  constexpr size_t size = 4096;
  void* page = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  REQUIRE(page != MAP_FAILED);
  const std::string message = random_string(45);
  auto* input = static_cast<unsigned char*>(page) + size - message.size();
  std::copy(message.begin(), message.end(), input);
  REQUIRE(mprotect(page, size, PROT_READ) == 0);

  const Both pair = key("ED25519");
  std::string buffer(65, '\0');
  size_t length = 64;
  CHECK(EVP_DigestSign(ours.signer(pair.ours, nullptr).get(), writable_data(buffer) + 1, &length,
                       input, message.size()) == 1);
  CHECK(buffer.substr(1) == theirs.sign(pair.theirs, nullptr, message));
  munmap(page, size);

  const auto known = tb::x25519_vectors().front();
  CHECK(ours.derive(ours.key(tb::private_key_der(sim::Curve25519::x25519, known.k)),
                    ours.key(tb::public_key_der(sim::Curve25519::x25519, known.u))) ==
        known.result);
  CHECK(ours.logged() == "sign ED25519, derive X25519");
}
