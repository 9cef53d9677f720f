// Ed25519, Ed25519ctx and Ed25519ph, as in RFC 8032, section 5.1.
//
// A seed (the private key) and a public key have 32 bytes, and a signature has 64. A function
// throws std::invalid_argument for a key of another length.
#pragma once

#include <string>
#include <string_view>

#include "golden/curve25519.h"

namespace golden {

// Ed25519ph if `prehash`; otherwise Ed25519ctx if there is a context, and Ed25519 if there is none.
struct Ed25519Variant {
  bool prehash = false;
  std::string context{};  // up to 255 bytes

  // The RFC's dom2, with which every hash of the message starts.
  std::string domain() const;
};

enum class Ed25519Key {
  valid,
  out_of_range,     // y ≥ p
  not_on_curve,     // no x, or x = 0 with the sign bit set
  not_in_subgroup,  // the point's order is not L
};

std::string ed25519_public_key(std::string_view seed);
Ed25519Key ed25519_validate(std::string_view public_key);

// Of the whole message: Ed25519ph's hash of it is taken inside.
std::string ed25519_sign(std::string_view seed, std::string_view message,
                         const Ed25519Variant& variant = {});
// Without the cofactor: the key is valid, S < L, and S·B - k·A encodes to R's bytes.
bool ed25519_verify(std::string_view public_key, std::string_view message,
                    std::string_view signature, const Ed25519Variant& variant = {});

// The steps between the hashes. `a` is the low half of the seed's hash, not yet clamped. `nonce` is
// the hash of the domain, the high half and the message; `challenge` is that of the domain, R, A
// and the message.
std::string ed25519_public_point(std::string_view a);
std::string ed25519_commitment(std::string_view nonce);  // R
std::string ed25519_response(std::string_view a, std::string_view nonce,
                             std::string_view challenge);  // S
bool ed25519_check(std::string_view public_key, std::string_view challenge,
                   std::string_view signature);

}  // namespace golden
