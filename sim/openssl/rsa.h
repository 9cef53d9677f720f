// OpenSSL as the second oracle for RSA.
#pragma once

#include <openssl/types.h>

#include <string>

#include "golden/rsa.h"
#include "sim/openssl/handles.h"

namespace sim::openssl {

class Rsa {
 public:
  // A new key from OpenSSL's generator, with e = 65537.
  explicit Rsa(int bits);
  // A given key.
  explicit Rsa(const golden::RsaKey& key);

  golden::RsaKey key() const;
  // The PKCS #1 v1.5 signature, as `openssl dgst -sign` makes it.
  golden::Int sign(const std::string& hash, const std::string& message) const;

 private:
  Owned<EVP_PKEY> key_;
};

}  // namespace sim::openssl
