// The curves that users can name.
#pragma once

#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "golden/curve.h"

namespace sim {

const std::vector<const golden::Curve*>& named_curves();

// By any of its names, in either case, with or without the hyphen; null if there is none.
const golden::Curve* find_curve(std::string_view name);

// The same, but throws Error (unsupported) with the list of names, or with the commands that take
// X25519 and Ed25519.
const golden::Curve& curve_named(std::string_view name);

// The two forms of Curve25519. They have only their own protocols, so they are no golden::Curve.
enum class Curve25519 { x25519, ed25519 };

constexpr size_t key_25519_bytes = 32, ed25519_signature_bytes = 64;
constexpr size_t longest_context = 255;  // of Ed25519ctx and Ed25519ph, in bytes

// "X25519" or "Ed25519"
std::string name(Curve25519 curve);
std::optional<Curve25519> find_25519(std::string_view name);

// A curve of either kind. Null is none.
using AnyCurve = std::variant<const golden::Curve*, Curve25519>;

AnyCurve find_any_curve(std::string_view name);
// Throws Error (unsupported) with the list of names.
AnyCurve any_curve_named(std::string_view name);
std::string name(const AnyCurve& curve);

}  // namespace sim
