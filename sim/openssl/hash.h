// The hash functions of signatures, from libcrypto.
#pragma once

#include <openssl/types.h>

#include <optional>
#include <string>
#include <string_view>

namespace sim {

class Hash {
 public:
  // SHA-1, SHA-2, SHA-3 or a SHAKE, in any usual spelling: "sha256", "SHA-512/224", "sha3-384".
  // Throws Error (unsupported) for another name.
  explicit Hash(std::string name);

  const std::string& name() const { return name_; }
  const EVP_MD* function() const { return function_; }
  bool is_extendable() const;
  // Of a digest, in bytes. A SHAKE's is that of FIPS 186-5: twice its strength.
  size_t size() const;
  // 224, 256, 384 or 512, for the four hashes that the hash engine has.
  std::optional<int> sha2_bits() const;

  std::string digest(std::string_view message) const { return extend(message, size()); }
  // Only a SHAKE has other lengths than size().
  std::string extend(std::string_view message, size_t length) const;
  // Of a file of any size, read as a stream with progress; "-" is standard input. Throws Error
  // (bad_input).
  std::string digest_of_file(const std::string& path) const;
  // Throws Error (unsupported) for a SHAKE.
  std::string hmac(std::string_view key, std::string_view message) const;

 private:
  std::string name_;
  const EVP_MD* function_;
};

}  // namespace sim
