#include "sim/engines/reference.h"

#include "golden/modular.h"
#include "sim/engines/multiplier_protocols.h"

namespace sim {

using golden::bit_length;
using golden::Int;
using golden::Point;

namespace {

class GoldenPointEngine : public PointEngine {
 public:
  explicit GoldenPointEngine(const golden::Curve& curve) : curve_{curve} {}

  PointReply multiply(const Int& k, const Point& p) override {
    if (!in_range(k, p)) return {Status::out_of_range};
    if (!curve_.contains(p)) return {Status::not_on_curve};
    return {Status::ok, curve_.multiply(k, p)};
  }

  PointReply double_multiply(const Int& k, const Point& p, const Int& l, const Point& q) override {
    if (!in_range(k, p) || !in_range(l, q)) return {Status::out_of_range};
    if (!curve_.contains(p) || !curve_.contains(q)) return {Status::not_on_curve};
    return {Status::ok, curve_.add(curve_.multiply(k, p), curve_.multiply(l, q))};
  }

 private:
  bool in_range(const Int& k, const Point& p) const {
    return k >= 0 && golden::bit_length(k) <= curve_.bits() && curve_.in_field(p.x) &&
           curve_.in_field(p.y);
  }

  const golden::Curve& curve_;
};

class GoldenProtocols : public MultiplierProtocols {
 public:
  explicit GoldenProtocols(const golden::Curve& curve)
      : MultiplierProtocols{curve, reference_points(curve), Profile::golden} {}

  SignReply sign(const Int& d, const Int& k, std::string_view digest) override {
    if (!is_scalar(d)) return {Status::out_of_range};
    if (!is_scalar(k)) return {};
    return {Status::ok, golden::ecdsa_sign(curve, d, k, digest)};
  }

  VerifyReply verify(const Point& q, std::string_view digest,
                     const golden::Signature& signature) override {
    const Status status = validate(q);
    return {status, status == Status::ok && golden::ecdsa_verify(curve, q, digest, signature)};
  }
};

bool is_modulus(const Int& m) { return m > 1 && golden::bit(m, 0); }

class GoldenModularEngine : public ModularEngine {
  ModularReply run_product(const Int& a, const Int& b, const Int& m) override {
    if (!is_modulus(m)) return {Status::bad_modulus};
    if (a >= m || b >= m) return {Status::out_of_range};
    const int r_bits = bit_length(m);
    return {.value = golden::montgomery_product(a, b, m, r_bits), .r_bits = r_bits};
  }

  ModularReply run_power(const Int& base, const Int& exponent, const Int& m,
                         int /*exponent_bits*/) override {
    return run_public_power(base, exponent, m);
  }

  ModularReply run_public_power(const Int& base, const Int& exponent, const Int& m) override {
    if (!is_modulus(m)) return {Status::bad_modulus};
    if (base >= m) return {Status::out_of_range};
    return {Status::ok, golden::modular_power(base, exponent, m)};
  }

  ModularReply run_rsa_private(const Int& input, const golden::RsaKey& key) override {
    if (!is_modulus(key.n) || !is_modulus(key.p) || !is_modulus(key.q)) {
      return {Status::bad_modulus};
    }
    if (input >= key.n) return {Status::out_of_range};
    const Int value = golden::rsa_private(input, key);
    if (golden::modular_power(value, key.e, key.n) != input) return {Status::bad_input};
    return {Status::ok, value};
  }
};

}  // namespace

std::unique_ptr<PointEngine> reference_points(const golden::Curve& curve) {
  return std::make_unique<GoldenPointEngine>(curve);
}

std::unique_ptr<CurveProtocols> reference_protocols(const golden::Curve& curve) {
  return std::make_unique<GoldenProtocols>(curve);
}

std::unique_ptr<ModularEngine> reference_modular() {
  return std::make_unique<GoldenModularEngine>();
}

}  // namespace sim
