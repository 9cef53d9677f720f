// Ownership of libcrypto's objects, and its integers as ours.
#pragma once

#include <openssl/bn.h>

#include <memory>

#include "golden/int.h"

namespace sim::openssl {

// Throws std::runtime_error with libcrypto's last error unless `succeeded`.
void require(bool succeeded);

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

// Takes over what a libcrypto call returned: own(BN_new(), BN_free). Throws if that is null.
template <class Object>
Owned<Object> own(Object* object, void (*release)(Object*)) {
  require(object != nullptr);
  return {object, release};
}

Owned<BIGNUM> to_bignum(const golden::Int& value);
golden::Int to_int(const BIGNUM* value);

}  // namespace sim::openssl
