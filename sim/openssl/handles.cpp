#include "sim/openssl/handles.h"

#include <openssl/err.h>

#include <stdexcept>
#include <string>

#include "sim/base/octets.h"

namespace sim::openssl {

void require(bool succeeded) {
  if (succeeded) return;
  const char* reason = ERR_reason_error_string(ERR_peek_last_error());
  ERR_clear_error();
  throw std::runtime_error{std::string{"OpenSSL: "} + (reason != nullptr ? reason : "failed")};
}

Owned<BIGNUM> to_bignum(const golden::Int& value) {
  BIGNUM* number = nullptr;
  BN_hex2bn(&number, value.get_str(16).c_str());
  return own(number, BN_free);
}

golden::Int to_int(const BIGNUM* value) {
  std::string bytes(BN_num_bytes(value), '\0');
  BN_bn2bin(value, writable_data(bytes));
  return from_octets(bytes);
}

}  // namespace sim::openssl
