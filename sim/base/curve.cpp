#include "sim/base/curve.h"

#include "golden/binary_curve.h"
#include "golden/prime_curve.h"
#include "sim/base/status.h"
#include "sim/base/text.h"

namespace sim {

namespace {

std::string normalized(std::string_view name) {
  std::string key = lower_case(trim(name));
  std::erase_if(key, [](char c) { return c == '-' || c == '_' || c == ' '; });
  return key;
}

}  // namespace

const std::vector<const golden::Curve*>& named_curves() {
  static const auto curves = [] {
    std::vector<const golden::Curve*> all;
    for (const auto& curve : golden::binary_curves()) all.push_back(&curve);
    for (const auto& curve : golden::prime_curves()) all.push_back(&curve);
    return all;
  }();
  return curves;
}

const golden::Curve* find_curve(std::string_view name) {
  const std::string key = normalized(name);
  for (const golden::Curve* curve : named_curves()) {
    if (normalized(curve->name) == key) return curve;
    for (const auto& alias : curve->aliases) {
      if (normalized(alias) == key) return curve;
    }
  }
  return nullptr;
}

const golden::Curve& curve_named(std::string_view name) {
  if (const golden::Curve* curve = find_curve(name)) return *curve;
  if (const auto curve = find_25519(name)) {
    throw Error{Status::unsupported,
                sim::name(*curve) + " has no such operation; it is for " +
                    (curve == Curve25519::x25519 ? "`pksim x25519` and `pksim ecdh`"
                                                 : "`pksim sign` and `pksim verify`")};
  }
  std::string message = "unknown curve " + excerpt(name) + "; this build has";
  for (const golden::Curve* curve : named_curves()) message += " " + curve->name;
  throw Error{Status::unsupported, message + " X25519 Ed25519"};
}

std::string name(Curve25519 curve) { return curve == Curve25519::x25519 ? "X25519" : "Ed25519"; }

std::optional<Curve25519> find_25519(std::string_view name) {
  const std::string key = normalized(name);
  if (key == "x25519" || key == "curve25519") return Curve25519::x25519;
  if (key == "ed25519" || key == "edwards25519") return Curve25519::ed25519;
  return {};
}

AnyCurve find_any_curve(std::string_view name) {
  if (const auto curve = find_25519(name)) return *curve;
  return find_curve(name);
}

AnyCurve any_curve_named(std::string_view name) {
  const AnyCurve curve = find_any_curve(name);
  return curve != AnyCurve{} ? curve : &curve_named(name);
}

std::string name(const AnyCurve& curve) {
  const auto* form = std::get_if<Curve25519>(&curve);
  return form != nullptr ? name(*form) : std::get<const golden::Curve*>(curve)->name;
}

}  // namespace sim
