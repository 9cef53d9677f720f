// Reads the values of one of the default provider's keys or contexts.
#pragma once

#include <openssl/core_names.h>

#include <string>

#include "bytes.h"
#include "software.h"

namespace provider {

// A number in an OSSL_PARAM has the processor's byte order.
void swap_native_and_big_endian(Bytes& value);

// A value that is absent, or longer than was asked for, is empty or 0.
class Parameters {
 public:
  using Getter = int(void*, OSSL_PARAM*);

  Parameters(Getter* getter, void* object) : getter_{getter}, object_{object} {}

  int integer(const char* name) const;
  std::string text(const char* name) const;
  Bytes octets(const char* name, size_t most) const;
  // Of a value that its object lends.
  View lent(const char* name) const;
  // Big-endian, padded to the length.
  Bytes number(const char* name, size_t length) const;

 private:
  // The value's size.
  size_t get(OSSL_PARAM request) const;

  Getter* getter_;
  void* object_;
};

template <const char* type>
Parameters key_parameters(void* key) {
  return {software<OSSL_OP_KEYMGMT, type>()[PK_SLOT(KEYMGMT_GET_PARAMS, keymgmt_get_params)], key};
}

// The driver's curve for an EC key. Null if there is none.
const pk_curve* curve_of(const Parameters& key);

// Of an EC key.
struct PublicPoint {
  PublicPoint(const Parameters& key, const pk_curve* curve)
      : x{key.number(OSSL_PKEY_PARAM_EC_PUB_X, pk_field_bytes(curve))},
        y{key.number(OSSL_PKEY_PARAM_EC_PUB_Y, pk_field_bytes(curve))} {}

  bool exists() const { return !x.empty() && !y.empty(); }
  pk_point point() const { return {number(x), number(y)}; }

  Bytes x, y;
};

}  // namespace provider
