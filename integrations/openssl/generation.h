// The making of a key: on the device if it can, and else by the default provider.
#pragma once

#include "operation.h"

namespace provider {

class Generation {
 public:
  // `type` is one of software.h's.
  Generation(const Settings& settings, const char* type, const Software& manager, int selection);

  bool set(const OSSL_PARAM* parameters);
  bool set_template(void* key);
  // A key of the default provider's.
  void* generate(OSSL_CALLBACK* progress, void* argument);

  void* inner() const { return whole_.get(); }

 private:
  using Held = std::unique_ptr<void, void (*)(void*)>;

  Held context_for(int selection) const;
  Held owned_key(void* key) const;
  // Null if the device lacks it.
  Held ec_key() const;
  Held key_25519() const;
  void fill(const Held& key, const OSSL_PARAM* values) const;

  const Settings& settings_;
  const char* type_;
  const Software& manager_;
  bool needs_software_;
  // The first makes what the caller asks for. The second, for EC alone, stops at the curve.
  Held whole_, curve_;
};

}  // namespace provider
