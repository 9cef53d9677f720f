#include "sim/base/octets.h"

#include <algorithm>

namespace sim {

golden::Int from_octets(std::string_view bytes) {
  golden::Int value;
  mpz_import(value.get_mpz_t(), bytes.size(), 1, 1, 0, 0, bytes.data());
  return value;
}

std::string to_octets(const golden::Int& value, size_t length) {
  const size_t needed = bytes_for(golden::bit_length(value));
  std::string bytes(std::max(length, needed), '\0');
  mpz_export(bytes.data() + bytes.size() - needed, nullptr, 1, 1, 0, 0, value.get_mpz_t());
  return bytes;
}

}  // namespace sim
