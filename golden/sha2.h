// SHA-224, SHA-256, SHA-384 and SHA-512, as in FIPS 180-4, and HMAC, as in FIPS 198-1.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace golden {

class Sha2 {
 public:
  // `bits` is the digest's length: 224, 256, 384 or 512. Throws std::invalid_argument otherwise.
  explicit Sha2(int bits);

  size_t block_bytes() const { return 2 * word_bits_; }
  void update(std::string_view piece);
  // Of all pieces so far. More may follow.
  std::string digest() const;

 private:
  void compress(std::string_view block);

  int bits_, word_bits_;
  std::array<uint64_t, 8> state_{};
  std::string pending_;  // less than a block
  uint64_t length_ = 0;  // in bytes
};

std::string sha2(int bits, std::string_view message);
std::string hmac_sha2(int bits, std::string_view key, std::string_view message);

}  // namespace golden
