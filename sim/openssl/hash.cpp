#include "sim/openssl/hash.h"

#include <openssl/evp.h>
#include <openssl/hmac.h>

#include <map>

#include "sim/base/message.h"
#include "sim/base/octets.h"
#include "sim/base/status.h"
#include "sim/base/text.h"
#include "sim/openssl/handles.h"

namespace sim {

namespace {

using openssl::require;

const EVP_MD* function_named(const std::string& name) {
  static const std::map<std::string, const EVP_MD* (*)()> functions{{"sha1", EVP_sha1},
                                                                    {"sha224", EVP_sha224},
                                                                    {"sha256", EVP_sha256},
                                                                    {"sha384", EVP_sha384},
                                                                    {"sha512", EVP_sha512},
                                                                    {"sha512224", EVP_sha512_224},
                                                                    {"sha512256", EVP_sha512_256},
                                                                    {"sha3224", EVP_sha3_224},
                                                                    {"sha3256", EVP_sha3_256},
                                                                    {"sha3384", EVP_sha3_384},
                                                                    {"sha3512", EVP_sha3_512},
                                                                    {"shake128", EVP_shake128},
                                                                    {"shake256", EVP_shake256}};
  std::string key = lower_case(name);
  if (key.starts_with("sha2-")) key.erase(3, 1);
  std::erase_if(key, [](char c) { return c == '-' || c == '_' || c == '/' || c == ' '; });
  const auto found = functions.find(key);
  if (found == functions.end()) {
    throw Error{Status::unsupported, "this build has no hash " + excerpt(name)};
  }
  return found->second();
}

// `feed` hands the message to its argument, in any number of pieces.
template <class Feed>
std::string run(const Hash& hash, size_t length, Feed feed) {
  const auto context = openssl::own(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  require(EVP_DigestInit_ex(context.get(), hash.function(), nullptr) == 1);
  feed([&](std::string_view piece) {
    require(EVP_DigestUpdate(context.get(), piece.data(), piece.size()) == 1);
  });
  std::string out(hash.is_extendable() ? length : hash.size(), '\0');
  require((hash.is_extendable()
               ? EVP_DigestFinalXOF(context.get(), writable_data(out), length)
               : EVP_DigestFinal_ex(context.get(), writable_data(out), nullptr)) == 1);
  return out;
}

}  // namespace

Hash::Hash(std::string name) : name_{std::move(name)}, function_{function_named(name_)} {}

bool Hash::is_extendable() const { return (EVP_MD_get_flags(function_) & EVP_MD_FLAG_XOF) != 0; }

size_t Hash::size() const {
  if (!is_extendable()) return EVP_MD_get_size(function_);
  return function_ == EVP_shake128() ? 32 : 64;
}

std::optional<int> Hash::sha2_bits() const {
  for (const EVP_MD* sha2 : {EVP_sha224(), EVP_sha256(), EVP_sha384(), EVP_sha512()}) {
    if (function_ == sha2) return 8 * size();
  }
  return {};
}

std::string Hash::extend(std::string_view message, size_t length) const {
  return run(*this, length, [&](const auto& take) { take(message); });
}

std::string Hash::digest_of_file(const std::string& path) const {
  return run(*this, size(), [&](const auto& take) { Message::in_file(path).read(take); });
}

std::string Hash::hmac(std::string_view key, std::string_view message) const {
  if (is_extendable()) {
    throw Error{Status::unsupported, "this build has no HMAC with " + excerpt(name_)};
  }
  std::string out(size(), '\0');
  require(HMAC(function_, key.data(), key.size(), unsigned_data(message), message.size(),
               writable_data(out), nullptr) != nullptr);
  return out;
}

}  // namespace sim
