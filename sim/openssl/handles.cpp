#include "sim/openssl/handles.h"

#include <openssl/err.h>

#include <stdexcept>
#include <string>
#include <vector>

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
  std::vector<unsigned char> bytes(BN_num_bytes(value));
  BN_bn2bin(value, bytes.data());
  golden::Int number;
  mpz_import(number.get_mpz_t(), bytes.size(), 1, 1, 0, 0, bytes.data());
  return number;
}

}  // namespace sim::openssl
