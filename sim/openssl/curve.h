// OpenSSL's own version of a named curve: the second oracle, and the source of fresh keys.
#pragma once

#include <openssl/ec.h>

#include "golden/curve.h"
#include "sim/openssl/handles.h"

namespace sim::openssl {

struct KeyPair {
  golden::Int secret;
  golden::Point point;
};

const std::string& name_of(const golden::Curve& curve);
// Whether this OpenSSL was built with the curve.
bool has_curve(const golden::Curve& curve);

class Curve {
 public:
  // Only the curve's OpenSSL name is used.
  explicit Curve(const golden::Curve& curve);

  const EC_GROUP* group() const { return group_.get(); }
  // a, b, the generator, its order and the cofactor, as OpenSSL has them.
  golden::CurveParameters parameters() const;

  KeyPair generate_key() const;
  golden::Point multiply(const golden::Int& k, const golden::Point& p) const;
  golden::Point add(const golden::Point& p, const golden::Point& q) const;

 private:
  Owned<EC_POINT> to_openssl(const golden::Point& p) const;
  golden::Point from_openssl(const EC_POINT* p) const;

  std::string name_;
  Owned<EC_GROUP> group_;
};

}  // namespace sim::openssl
