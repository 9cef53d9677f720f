// OpenSSL's default provider, which holds the keys, checks the parameters, and does what the device
// lacks. It is a private copy in a library context of its own, where this provider is not loaded:
// so nothing that it fetches can lead back here.
#pragma once

#include <openssl/core_dispatch.h>
#include <openssl/evp.h>

#include <string>

#include "bytes.h"

namespace provider {

// A function of a dispatch table: its number, and its type.
template <int id, class Function>
struct Slot {};

#define PK_SLOT(NUMBER, name) (Slot<OSSL_FUNC_##NUMBER, OSSL_FUNC_##name##_fn>{})

// One of the default provider's algorithms.
class Software {
 public:
  Software(int operation, const char* name);

  static OSSL_LIB_CTX* library();
  static OSSL_PROVIDER* provider();
  static void* context();

  const char* names() const { return algorithm_->algorithm_names; }
  // With a null function if this OpenSSL has none.
  OSSL_DISPATCH entry(int id) const;

  template <int id, class Function>
  Function* operator[](Slot<id, Function>) const {
    return reinterpret_cast<Function*>(entry(id).function);
  }

 private:
  const OSSL_ALGORITHM* algorithm_;
};

template <int operation, const char* name>
const Software& software() {
  static const Software algorithm{operation, name};
  return algorithm;
}

inline constexpr char ec[] = "EC", rsa[] = "RSA", rsa_pss[] = "RSA-PSS";
inline constexpr char x25519[] = "X25519", ed25519[] = "ED25519";

using Hash = Owned<EVP_MD, EVP_MD_free>;

// Null for an empty name.
Hash fetch_hash(const std::string& name);

}  // namespace provider
