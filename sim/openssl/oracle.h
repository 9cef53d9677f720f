// The source of keys and expected points on a curve: OpenSSL, or golden/ where OpenSSL lacks the
// curve. Fedora's and RHEL's has no binary curve, and none below 224 bits.
#pragma once

#include <optional>
#include <string>

#include "sim/openssl/curve.h"

namespace sim {

class Oracle {
 public:
  // The curve must outlive this.
  explicit Oracle(const golden::Curve& curve);

  // "OpenSSL" or "golden/".
  std::string name() const;

  openssl::KeyPair generate_key() const;
  golden::Point multiply(const golden::Int& k, const golden::Point& p) const;
  golden::Point add(const golden::Point& p, const golden::Point& q) const;

 private:
  const golden::Curve& curve_;
  std::optional<openssl::Curve> openssl_;
};

}  // namespace sim
