// Keys, and the files in which OpenSSL writes them.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "golden/curve.h"
#include "golden/rsa.h"
#include "sim/base/curve.h"

namespace sim {

struct CompressedPoint {
  golden::Int x;
  bool y_bit;
};

// Nothing here has been validated: that is for the engines.
struct CurveKey {
  const golden::Curve* curve;
  std::optional<golden::Int> secret{};
  std::optional<golden::Point> point{};         // a private key's file may lack it
  std::optional<CompressedPoint> compressed{};  // in place of the point
};

// The strings of RFC 7748 and RFC 8032, of 32 bytes each. A key has one of the two: the public half
// of a private key is always derived, and never taken from its file.
struct Key25519 {
  Curve25519 curve;
  std::optional<std::string> secret{}, point{};
};

// What an RSA-PSS key may demand of its signatures, with the defaults of RFC 8017, appendix A.2.3.
struct PssLimits {
  std::string hash = "SHA1", mask_hash = "SHA1";
  size_t least_salt = 20;
};

struct RsaKey {
  golden::RsaKey numbers{};  // n and e alone in a public key
  bool is_private = false;
  bool has_crt = false;   // the key has just two primes, and their CRT values
  bool pss_only = false;  // its type is RSA-PSS
  std::optional<PssLimits> pss_limits{};
};

using Key = std::variant<CurveKey, RsaKey, Key25519>;

// Null for RSA.
AnyCurve curve_of(const Key& key);
// "RSA", or the curve's name.
std::string type_of(const Key& key);

enum class KeyUse { as_private, as_public };

// PEM or DER; PKCS #8, SEC 1, PKCS #1, a public key, a certificate or a request for one. Of several
// keys the first that fits the use is taken, but a chain that starts with an issuer is refused.
// With a `curve`, the key must be on it, and a public key may be a bare point.
//
// Throws Error, with `file` and the cause: `unsupported` for another algorithm or curve,
// `not_on_curve` for the point at infinity, else `bad_input`.
Key parse_key(const std::string& contents, const std::string& file, KeyUse use,
              const AnyCurve& curve = {});

// The keys and certificates in PEM text that parse_key() has read; else 1.
size_t count_keys(const std::string& contents);

}  // namespace sim
