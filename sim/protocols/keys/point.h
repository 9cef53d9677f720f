// Points of a curve as bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/protocols/keys/key.h"

namespace sim {

// SEC 1, section 2.3.4, and the hybrid form of ANSI X9.62. Throws der::Malformed for other bytes,
// and Error (not_on_curve) for the point at infinity.
CurveKey decode_public_key(const golden::Curve& curve, std::string_view bytes);

// The SEC 1 bytes of a file that holds a point of this curve's length and nothing else: those
// bytes, x‖y, or PKCS #11's OCTET STRING around them; each as it is, in hex or in base64.
std::optional<std::string> bare_point(const golden::Curve& curve, const std::string& contents);

// The same for the 32 bytes of an X25519 or Ed25519 public key.
std::optional<std::string> bare_25519_point(const std::string& contents);

}  // namespace sim
