// Byte strings, which files and libcrypto speak, and big-endian numbers.
#pragma once

#include <string>
#include <string_view>

#include "golden/int.h"

namespace sim {

inline const unsigned char* unsigned_data(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

inline unsigned char* writable_data(std::string& bytes) {
  return reinterpret_cast<unsigned char*>(bytes.data());
}

inline size_t bytes_for(int bits) { return (bits + 7) / 8; }

golden::Int from_octets(std::string_view bytes);
// Padded with zeros to at least `length` bytes.
std::string to_octets(const golden::Int& value, size_t length);

}  // namespace sim
