// The other party to a signature or a shared secret on a curve.
#pragma once

#include "sim/openssl/key.h"
#include "sim/openssl/oracle.h"
#include "sim/protocols/protocols.h"
#include "tb_cpp/support/key_support.h"

namespace tb {

// A seeded key, in OpenSSL's hands. The reference takes its place on a curve that it lacks.
class Party {
 public:
  Party(const golden::Curve& curve, const golden::Int& d)
      : key{&curve, d, sim::Oracle{curve}.multiply(d, curve.generator)} {
    if (openssl_has(curve.name)) openssl_ = sim::openssl::Key::from_der(private_key_der(curve, d));
  }
  explicit Party(const golden::Curve& curve) : Party{curve, random_secret(curve)} {}

  std::string sign(const sim::Hash& hash, std::string_view digest) const {
    return openssl_ ? openssl_->sign(hash, digest)
                    : sim::sign(key, {hash}, digest, reference).bytes;
  }
  bool verify(const sim::Hash& hash, std::string_view digest, std::string_view signature) const {
    return openssl_ ? openssl_->verify(hash, digest, signature)
                    : sim::verify(key, {hash}, digest, signature, reference).valid;
  }
  std::string derive(const Party& peer, bool cofactor) const {
    return openssl_ ? openssl_->derive(peer.openssl_.value(), cofactor)
                    : shared_secret(key, peer.key, cofactor, reference).bytes;
  }

  sim::CurveKey key;

 private:
  static constexpr sim::Profile reference = sim::Profile::golden;
  std::optional<sim::openssl::Key> openssl_;
};

}  // namespace tb
