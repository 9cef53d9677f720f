// The hash and padding of a signature, from what the user chose and what the key demands.
#pragma once

#include <optional>
#include <string>

#include "sim/openssl/hash.h"
#include "sim/protocols/keys/key.h"

namespace sim {

struct Scheme {
  Hash hash;
  bool pss = false;                 // for RSA, in place of PKCS #1 v1.5
  std::optional<Hash> mask_hash{};  // of MGF1; by default the same hash
  // By default signing takes the digest's length, or what fits, and verification takes any.
  std::optional<size_t> salt_length{};
};

struct SchemeChoice {
  std::optional<std::string> hash{}, mask_hash{};
  std::optional<size_t> salt_length{};
  bool pss = false;  // a mask's hash or a salt's length means PSS too
};

// What is not chosen is the key's, or else the default: SHA-256 and PKCS #1 v1.5. Throws Error:
// `bad_input` for a choice that the key forbids, and `unsupported` for an unknown hash.
Scheme scheme_for(const Key& key, const SchemeChoice& choice);

}  // namespace sim
