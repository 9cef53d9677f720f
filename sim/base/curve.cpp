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
  std::string message = "unknown curve " + excerpt(name) + "; this build has";
  for (const golden::Curve* curve : named_curves()) message += " " + curve->name;
  throw Error{Status::unsupported, message};
}

}  // namespace sim
