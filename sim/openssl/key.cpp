#include "sim/openssl/key.h"

#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/rsa.h>

#include "sim/base/curve.h"
#include "sim/base/octets.h"
#include "sim/openssl/curve.h"

namespace sim::openssl {

namespace {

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

Key Key::rsa(int bits) { return Key{EVP_RSA_gen(bits)}; }

Key Key::from_der(std::string_view der) {
  const unsigned char* start = unsigned_data(der);
  return Key{d2i_AutoPrivateKey(nullptr, &start, der.size())};
}

std::string Key::private_pem() const {
  return written_by([&](BIO* out) {
    return PEM_write_bio_PrivateKey(out, key_.get(), nullptr, nullptr, 0, nullptr, nullptr);
  });
}

std::string Key::public_pem() const {
  return written_by([&](BIO* out) { return PEM_write_bio_PUBKEY(out, key_.get()); });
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

bool Key::verify(const Hash& hash, std::string_view digest, std::string_view signature) const {
  const auto job = context();
  require(EVP_PKEY_verify_init(job.get()) > 0 &&
          EVP_PKEY_CTX_set_signature_md(job.get(), hash.function()) > 0);
  const int verdict = EVP_PKEY_verify(job.get(), unsigned_data(signature), signature.size(),
                                      unsigned_data(digest), digest.size());
  ERR_clear_error();
  return verdict == 1;
}

std::string Key::derive(const Key& peer, bool cofactor) const {
  const auto job = context();
  std::string secret(EVP_PKEY_get_size(key_.get()), '\0');
  size_t size = secret.size();
  require(EVP_PKEY_derive_init(job.get()) > 0 &&
          EVP_PKEY_CTX_set_ecdh_cofactor_mode(job.get(), cofactor ? 1 : 0) > 0 &&
          EVP_PKEY_derive_set_peer(job.get(), peer.key_.get()) > 0 &&
          EVP_PKEY_derive(job.get(), writable_data(secret), &size) > 0);
  return secret.substr(0, size);
}

Owned<EVP_PKEY_CTX> Key::context() const {
  return own(EVP_PKEY_CTX_new(key_.get(), nullptr), EVP_PKEY_CTX_free);
}

}  // namespace sim::openssl
