#include "sim/openssl/key.h"

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/param_build.h>
#include <openssl/pem.h>
#include <openssl/rsa.h>

#include <array>
#include <vector>

#include "sim/base/curve.h"
#include "sim/base/octets.h"
#include "sim/openssl/curve.h"

namespace sim::openssl {

namespace {

using golden::RsaKey;

struct Part {
  const char* name;
  golden::Int RsaKey::*member;
};

constexpr std::array parts{Part{OSSL_PKEY_PARAM_RSA_N, &RsaKey::n},
                           Part{OSSL_PKEY_PARAM_RSA_E, &RsaKey::e},
                           Part{OSSL_PKEY_PARAM_RSA_D, &RsaKey::d},
                           Part{OSSL_PKEY_PARAM_RSA_FACTOR1, &RsaKey::p},
                           Part{OSSL_PKEY_PARAM_RSA_FACTOR2, &RsaKey::q},
                           Part{OSSL_PKEY_PARAM_RSA_EXPONENT1, &RsaKey::dp},
                           Part{OSSL_PKEY_PARAM_RSA_EXPONENT2, &RsaKey::dq},
                           Part{OSSL_PKEY_PARAM_RSA_COEFFICIENT1, &RsaKey::q_inverse}};

EVP_PKEY* import(const RsaKey& key) {
  const auto builder = own(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
  std::vector<Owned<BIGNUM>> numbers;  // the builder only points to them
  for (const Part& part : parts) {
    numbers.push_back(to_bignum(key.*part.member));
    require(OSSL_PARAM_BLD_push_BN(builder.get(), part.name, numbers.back().get()));
  }
  const auto parameters = own(OSSL_PARAM_BLD_to_param(builder.get()), OSSL_PARAM_free);
  const auto context = own(EVP_PKEY_CTX_new_from_name(nullptr, "RSA", nullptr), EVP_PKEY_CTX_free);
  EVP_PKEY* imported = nullptr;
  require(EVP_PKEY_fromdata_init(context.get()) > 0 &&
          EVP_PKEY_fromdata(context.get(), &imported, EVP_PKEY_KEYPAIR, parameters.get()) > 0);
  return imported;
}

template <class Write>
std::string written_by(Write write) {
  const auto memory = own(BIO_new(BIO_s_mem()), BIO_free_all);
  require(write(memory.get()) == 1);
  char* text = nullptr;
  const size_t size = BIO_get_mem_data(memory.get(), &text);
  return {text, size};
}

}  // namespace

Key::Key(EVP_PKEY* key) : key_{own(key, EVP_PKEY_free)} {}

Key Key::on_curve(const std::string& name) {
  return Key{EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", name_of(curve_named(name)).c_str())};
}

Key Key::of_type(const char* type) { return Key{EVP_PKEY_Q_keygen(nullptr, nullptr, type)}; }

Key Key::rsa(int bits) { return Key{EVP_RSA_gen(bits)}; }

Key Key::rsa(const RsaKey& numbers) { return Key{import(numbers)}; }

Key Key::from_der(std::string_view der) {
  const unsigned char* start = unsigned_data(der);
  return Key{d2i_AutoPrivateKey(nullptr, &start, der.size())};
}

Key Key::from_public_der(std::string_view der) {
  const unsigned char* start = unsigned_data(der);
  return Key{d2i_PUBKEY(nullptr, &start, der.size())};
}

golden::Int Key::number(const char* name) const {
  BIGNUM* number = nullptr;
  EVP_PKEY_get_bn_param(key_.get(), name, &number);
  return to_int(own(number, BN_free).get());
}

RsaKey Key::rsa_numbers() const {
  RsaKey numbers;
  for (const Part& part : parts) numbers.*part.member = number(part.name);
  return numbers;
}

std::string Key::private_pem() const {
  return written_by([&](BIO* out) {
    return PEM_write_bio_PrivateKey(out, key_.get(), nullptr, nullptr, 0, nullptr, nullptr);
  });
}

std::string Key::public_pem() const {
  return written_by([&](BIO* out) { return PEM_write_bio_PUBKEY(out, key_.get()); });
}

std::string Key::raw_public_key() const {
  std::string bytes(key_25519_bytes, '\0');
  size_t size = bytes.size();
  require(EVP_PKEY_get_raw_public_key(key_.get(), writable_data(bytes), &size) == 1);
  return bytes;
}

std::string Key::sign(const Hash& hash, std::string_view digest) const {
  const auto job = context();
  std::string signature(EVP_PKEY_get_size(key_.get()), '\0');
  size_t size = signature.size();
  require(EVP_PKEY_sign_init(job.get()) > 0 &&
          EVP_PKEY_CTX_set_signature_md(job.get(), hash.function()) > 0 &&
          EVP_PKEY_sign(job.get(), writable_data(signature), &size, unsigned_data(digest),
                        digest.size()) > 0);
  return signature.substr(0, size);
}

golden::Int Key::rsa_signature(const std::string& hash_name, std::string_view message) const {
  const Hash hash{hash_name};
  return from_octets(sign(hash, hash.digest(message)));
}

bool Key::verify(const Hash& hash, std::string_view digest, std::string_view signature) const {
  const auto job = context();
  require(EVP_PKEY_verify_init(job.get()) > 0 &&
          EVP_PKEY_CTX_set_signature_md(job.get(), hash.function()) > 0);
  const int verdict = EVP_PKEY_verify(job.get(), unsigned_data(signature), signature.size(),
                                      unsigned_data(digest), digest.size());
  ERR_clear_error();
  return verdict == 1;
}

std::string Key::sign_message(std::string_view message) const {
  const auto job = own(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  std::string signature(ed25519_signature_bytes, '\0');
  size_t size = signature.size();
  require(EVP_DigestSignInit(job.get(), nullptr, nullptr, nullptr, key_.get()) == 1 &&
          EVP_DigestSign(job.get(), writable_data(signature), &size, unsigned_data(message),
                         message.size()) == 1);
  return signature;
}

std::string Key::derive(const Key& peer, bool cofactor) const {
  const auto job = context();
  std::string secret(EVP_PKEY_get_size(key_.get()), '\0');
  size_t size = secret.size();
  require(EVP_PKEY_derive_init(job.get()) > 0 &&
          (!cofactor || EVP_PKEY_CTX_set_ecdh_cofactor_mode(job.get(), 1) > 0) &&
          EVP_PKEY_derive_set_peer(job.get(), peer.key_.get()) > 0 &&
          EVP_PKEY_derive(job.get(), writable_data(secret), &size) > 0);
  return secret.substr(0, size);
}

Owned<EVP_PKEY_CTX> Key::context() const {
  return own(EVP_PKEY_CTX_new(key_.get(), nullptr), EVP_PKEY_CTX_free);
}

}  // namespace sim::openssl
