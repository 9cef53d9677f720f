// An RSA key's two primitives on the device.
#pragma once

#include <optional>

#include "parameters.h"
#include "settings.h"

namespace provider {

class RsaKey {
 public:
  // An RSA or an RSA-PSS key of the default provider's.
  RsaKey(const Settings& settings, void* key);

  // Whether the driver takes its size. A device may take less.
  bool fits() const { return !n_.empty() && !e_.empty(); }
  View modulus() const { return n_; }
  size_t size() const { return n_.size(); }

  // `operation` is for the log. Nothing leaves it to the default provider.
  std::optional<Bytes> apply_public(const char* operation, View input) const;
  std::optional<Bytes> apply_private(const char* operation, View input) const;

 private:
  template <class Call>
  std::optional<Bytes> apply(const char* operation, Call call) const;

  const Settings& settings_;
  Parameters values_;
  Bytes n_, e_;
};

// While this lives, libcrypto's padding functions draw on the private library context.
class PaddingScope {
 public:
  PaddingScope() : outer_{OSSL_LIB_CTX_set0_default(Software::library())} {}
  PaddingScope(const PaddingScope&) = delete;
  ~PaddingScope() { OSSL_LIB_CTX_set0_default(outer_); }

 private:
  OSSL_LIB_CTX* outer_;
};

}  // namespace provider
