// The message encodings of RSA signatures (RFC 8017, section 9).
//
// Each gives the number that RSA signs under a modulus of `modulus_bits` bits, and throws Error
// (out_of_range) if the modulus is too short for the digest.
#pragma once

#include <optional>
#include <string>

#include "golden/int.h"
#include "sim/openssl/hash.h"

namespace sim {

// PKCS #1 v1.5, from a digest, and from a hash's name and a message.
golden::Int pkcs1_encode(const Hash& hash, std::string_view digest, int modulus_bits);
golden::Int pkcs1_encode(const std::string& hash, const std::string& message, int modulus_bits);

// The mask generation function of PSS: MGF1 over a hash, or a SHAKE by itself (FIPS 186-5).
struct PssMask {
  Hash hash;
  bool is_mgf1 = true;
};

// The PSS encodings of one digest.
class Pss {
 public:
  Pss(Hash hash, PssMask mask, std::string digest, int modulus_bits);

  size_t longest_salt() const { return longest_salt_; }
  // Both throw Error (out_of_range) for a longer salt.
  golden::Int encode(const std::string& salt) const;
  // By default the salt is as long as the digest, or as the modulus leaves room for.
  golden::Int encode_with_random_salt(std::optional<size_t> length = {}) const;
  // Empty unless `encoded` is an encoding of the digest.
  std::optional<std::string> salt_of(const golden::Int& encoded) const;

 private:
  void require_room(size_t salt_length) const;
  golden::Int mask(const std::string& seal) const;

  Hash hash_;
  PssMask mask_;
  std::string digest_;
  size_t longest_salt_;
  int block_bits_;
};

}  // namespace sim
