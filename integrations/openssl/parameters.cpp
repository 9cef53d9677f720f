#include "parameters.h"

#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/objects.h>
#include <openssl/params.h>

#include <algorithm>
#include <bit>

namespace provider {

void swap_native_and_big_endian(Bytes& value) {
  if (std::endian::native == std::endian::little) std::reverse(value.begin(), value.end());
}

size_t Parameters::get(OSSL_PARAM request) const {
  OSSL_PARAM list[] = {request, OSSL_PARAM_construct_end()};
  ERR_set_mark();
  const bool found = object_ != nullptr && getter_(object_, list) == 1 && OSSL_PARAM_modified(list);
  ERR_pop_to_mark();
  return found ? list[0].return_size : 0;
}

int Parameters::integer(const char* name) const {
  int value = 0;
  return get(OSSL_PARAM_construct_int(name, &value)) != 0 ? value : 0;
}

std::string Parameters::text(const char* name) const {
  char value[128] = {};
  return {value, get(OSSL_PARAM_construct_utf8_string(name, value, sizeof value))};
}

Bytes Parameters::octets(const char* name, size_t most) const {
  Bytes value(most);
  value.resize(get(OSSL_PARAM_construct_octet_string(name, value.data(), most)));
  return value;
}

View Parameters::lent(const char* name) const {
  void* value = nullptr;
  const size_t length = get(OSSL_PARAM_construct_octet_ptr(name, &value, 0));
  return {static_cast<const uint8_t*>(value), length};
}

// libcrypto pads in a time that does not depend on the value.
Bytes Parameters::number(const char* name, size_t length) const {
  Bytes value(length);
  value.resize(get(OSSL_PARAM_construct_BN(name, value.data(), length)));
  swap_native_and_big_endian(value);
  if (!value.empty()) value.insert(value.begin(), length - value.size(), 0);
  return value;
}

// OpenSSL also names a curve whose explicit parameters it knows.
const pk_curve* curve_of(const Parameters& key) {
  const std::string group = key.text(OSSL_PKEY_PARAM_GROUP_NAME);
  const char* nist_name = EC_curve_nid2nist(OBJ_sn2nid(group.c_str()));
  const std::string name = nist_name != nullptr ? nist_name : group;
  using Curves = std::span<const pk_curve* const>;
  for (const Curves curves : {Curves{pk_nist_curves}, Curves{pk_other_curves}}) {
    for (const pk_curve* curve : curves) {
      if (name == curve->name) return curve;
    }
  }
  return nullptr;
}

}  // namespace provider
