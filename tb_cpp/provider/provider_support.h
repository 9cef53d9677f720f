// libcrypto with the provider preferred, and without it, behind the same calls.
#pragma once

#include <openssl/evp.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/openssl/handles.h"
#include "tb_cpp/support/key_support.h"
#include "tb_cpp/support/support.h"

namespace tb::provider {

using Key = sim::openssl::Owned<EVP_PKEY>;
using Context = sim::openssl::Owned<EVP_PKEY_CTX>;
using Signer = sim::openssl::Owned<EVP_MD_CTX>;
// As for -pkeyopt.
using Options = std::vector<std::pair<std::string, std::string>>;
// Nothing stands for a failure, whose cause is then in errors().
using Result = std::optional<std::string>;

std::string modules_folder();

// Empties OpenSSL's error queue.
std::string errors();

// Empties a log, and gives its lines without their cycles, as in "keygen EC, sign EC".
std::string take_log(const std::string& path);

// Keys from the tests' seed, in DER. `type` is a curve's name, X25519, ED25519 or RSA, of 1,024
// bits.
std::string seeded_key(const std::string& type);

// None of this asserts, so that threads and children may use it.
class Library {
 public:
  // Only the default provider.
  Library();
  Library(const Library&) = delete;
  ~Library();

  OSSL_LIB_CTX* get() const { return library_; }

  Key key(const std::string& der) const;
  Key from_values(const char* type, OSSL_PARAM* values) const;
  Key generate(const char* type, const Options& options = {}) const;
  Context context(const Key& key, int (*begin)(EVP_PKEY_CTX*), const Options& options = {}) const;
  // `hash` is null for Ed25519.
  Signer signer(const Key& key, const char* hash, const Options& options = {}) const;

  Result sign(const Key& key, const char* hash, const std::string& message,
              const Options& options = {}) const;
  bool verify(const Key& key, const char* hash, const std::string& message,
              const std::string& signature, const Options& options = {}) const;
  Result sign_digest(const Key& key, const std::string& digest, const Options& options = {}) const;
  bool verify_digest(const Key& key, const std::string& digest, const std::string& signature,
                     const Options& options = {}) const;
  // The peer's key is not validated in software first.
  Result derive(const Key& key, const Key& peer, const Options& options = {}) const;
  Result encrypt(const Key& key, const std::string& message, const Options& options) const;
  Result decrypt(const Key& key, const std::string& ciphertext, const Options& options) const;

 protected:
  void load(const char* provider);

 private:
  OSSL_LIB_CTX* library_ = OSSL_LIB_CTX_new();
  std::vector<OSSL_PROVIDER*> providers_;
};

// With the provider preferred. It sets PKCORE_DEVICE and PKCORE_LOG.
class Accelerated : public Library {
 public:
  explicit Accelerated(const std::string& device = "sim");

  // A decoded key is the default provider's. This one is moved into the provider's keeping.
  Key imported(const std::string& der) const;
  std::string logged() const { return take_log(dir / "log"); }

  const TempDir dir;
};

Result finish(const Signer& signer);
std::string private_der(const Key& key);

}  // namespace tb::provider
