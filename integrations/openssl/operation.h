// An operation's context wraps one of the default provider's. That one sees every parameter and
// checks it, so both providers take the same. Only the last step is tried on the device first.
#pragma once

#include <openssl/params.h>

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "errors.h"
#include "parameters.h"
#include "settings.h"
#include "software.h"

namespace provider {

// What a step on the device returns to libcrypto. Nothing leaves the step to the default provider.
using Outcome = std::optional<int>;

// The numbers of the functions that every kind of operation has.
struct Kind {
  int operation, make, free, copy, get, gettable, set, settable;
};

using Names = std::vector<std::string_view>;

// Whether a parameter means something to the default provider, and nothing to this one.
inline bool has_unknown(const OSSL_PARAM* given, const OSSL_PARAM* settable, const Names& known) {
  for (; given != nullptr && given->key != nullptr; ++given) {
    if (std::find(known.begin(), known.end(), given->key) != known.end()) continue;
    if (OSSL_PARAM_locate_const(settable, given->key) != nullptr) return true;
  }
  return false;
}

class Operation {
 public:
  Operation(const Kind& kind, const Software& software, const Settings& settings)
      : kind_{kind}, software_{software}, settings_{settings} {
    // Only signatures take the second argument: a query, which must not name this provider there.
    inner_ = kind.operation == OSSL_OP_SIGNATURE
                 ? function<void*(void*, const char*)>(kind.make)(Software::context(), nullptr)
                 : function<void*(void*)>(kind.make)(Software::context());
    require(inner_ != nullptr);
  }
  Operation(const Operation& other)
      : kind_{other.kind_},
        software_{other.software_},
        settings_{other.settings_},
        inner_{function<void*(void*)>(kind_.copy)(other.inner_)},
        key_{other.key_},
        needs_software_{other.needs_software_} {
    require(inner_ != nullptr);
  }
  virtual ~Operation() { function<void(void*)>(kind_.free)(inner_); }

  template <class Function>
  Function* function(int id) const {
    return reinterpret_cast<Function*>(software_.entry(id).function);
  }
  void* inner() const { return inner_; }
  bool needs_software() const { return needs_software_; }

  // Without a key, the last one stays. The inner context holds a reference to it.
  virtual void begin(void* key, const OSSL_PARAM* parameters) {
    if (key != nullptr) key_ = key;
    set(parameters);
  }
  virtual void set(const OSSL_PARAM* parameters) {
    if (has_unknown(parameters, settable(), known())) needs_software_ = true;
  }

 protected:
  // The parameters that the step on the device heeds.
  virtual Names known() const = 0;

  const Settings& settings() const { return settings_; }
  void* key() const { return key_; }
  // As the inner context has them, with its defaults.
  Parameters chosen() const { return {function<Parameters::Getter>(kind_.get), inner_}; }
  const OSSL_PARAM* settable() const {
    const auto list = function<const OSSL_PARAM*(void*, void*)>(kind_.settable);
    return list != nullptr ? list(inner_, Software::context()) : nullptr;
  }

 private:
  const Kind& kind_;
  const Software& software_;
  const Settings& settings_;
  void* inner_;
  void* key_ = nullptr;
  bool needs_software_ = false;
};

inline int deliver(View result, unsigned char* out, size_t* length) {
  std::copy(result.begin(), result.end(), out);
  *length = result.size();
  return 1;
}

}  // namespace provider
