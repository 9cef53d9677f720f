// Curve25519 and the function X25519 of RFC 7748, and the twisted Edwards form of RFC 8032.
//
// Keys, coordinates and encoded points are the RFCs' little-endian strings of 32 bytes. A function
// throws std::invalid_argument for a string of another length.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "golden/curve.h"

namespace golden {

Int from_little_endian(std::string_view bytes);
// For 0 ≤ value < 256^length.
std::string to_little_endian(const Int& value, size_t length = 32);

// The scalar that 32 bytes stand for: bits 0, 1, 2 and 255 cleared, and bit 254 set.
Int clamp(std::string_view bytes);

// Bit 255 of u is ignored. The result is all zeros for a u of low order.
std::string x25519(std::string_view k, std::string_view u);
// With u = 9: the public key of k.
std::string x25519_base(std::string_view k);

// -x² + y² = 1 + d·x²·y² over GF(2^255 - 19). No point is at infinity.
namespace edwards25519 {

const Int& p();
const Int& d();
const Int& order();   // L, of the base point; the curve has 8L points
const Point& base();  // B
inline Point neutral() { return {0, 1}; }

bool contains(const Point& point);
Point negate(const Point& point);
Point add(const Point& first, const Point& second);
// For k ≥ 0.
Point multiply(const Int& k, const Point& point);

std::string encode(const Point& point);
// Empty if y ≥ p, if y belongs to no point, or if x = 0 and the sign bit is set.
std::optional<Point> decode(std::string_view bytes);

}  // namespace edwards25519

}  // namespace golden
