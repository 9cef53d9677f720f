// A key in OpenSSL: the source of fresh keys, and the other party to a signature or a shared
// secret.
#pragma once

#include <string>

#include "golden/rsa.h"
#include "sim/openssl/handles.h"
#include "sim/openssl/hash.h"

namespace sim::openssl {

class Key {
 public:
  // New keys from OpenSSL's generator.
  static Key on_curve(const std::string& name);
  static Key of_type(const char* type);  // "X25519" or "ED25519"
  static Key rsa(int bits);              // with e = 65537
  static Key rsa(const golden::RsaKey& numbers);
  // A private key, through OpenSSL's own decoder.
  static Key from_der(std::string_view der);
  static Key from_public_der(std::string_view der);

  // By its OSSL_PKEY_PARAM_* name.
  golden::Int number(const char* name) const;
  golden::RsaKey rsa_numbers() const;
  std::string private_pem() const;
  std::string public_pem() const;
  std::string raw_public_key() const;  // of X25519 or Ed25519

  // ECDSA in DER, or RSA with PKCS #1 v1.5.
  std::string sign(const Hash& hash, std::string_view digest) const;
  // The same of a message, as the number that RSA gives.
  golden::Int rsa_signature(const std::string& hash_name, std::string_view message) const;
  bool verify(const Hash& hash, std::string_view digest, std::string_view signature) const;
  // By Ed25519.
  std::string sign_message(std::string_view message) const;
  std::string derive(const Key& peer, bool cofactor) const;

 private:
  explicit Key(EVP_PKEY* key);
  Owned<EVP_PKEY_CTX> context() const;

  Owned<EVP_PKEY> key_;
};

}  // namespace sim::openssl
