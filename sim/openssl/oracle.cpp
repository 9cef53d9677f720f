#include "sim/openssl/oracle.h"

namespace sim {

using golden::Int;
using golden::Point;

Oracle::Oracle(const golden::Curve& curve) : curve_{curve} {
  if (openssl::has_curve(curve)) openssl_.emplace(curve);
}

std::string Oracle::name() const { return openssl_ ? "OpenSSL" : "golden/"; }

openssl::KeyPair Oracle::generate_key() const {
  if (openssl_) return openssl_->generate_key();
  const auto random = openssl::to_bignum(0);
  openssl::require(BN_rand_range(random.get(), openssl::to_bignum(curve_.order - 1).get()) == 1);
  const Int secret = 1 + openssl::to_int(random.get());
  return {secret, multiply(secret, curve_.generator)};
}

Point Oracle::multiply(const Int& k, const Point& p) const {
  return openssl_ ? openssl_->multiply(k, p) : curve_.multiply(k, p);
}

Point Oracle::add(const Point& p, const Point& q) const {
  return openssl_ ? openssl_->add(p, q) : curve_.add(p, q);
}

}  // namespace sim
