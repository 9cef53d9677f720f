#include "sim/accelerator/bus_engines.h"

#include <map>
#include <tuple>

#include "sim/accelerator/driver_values.h"
#include "sim/accelerator/serial/serial_bus.h"
#include "sim/base/octets.h"

namespace sim {

using golden::Int;
using golden::Point;

namespace {

using Reply = Accelerator::Reply;

// The one place where the register bus is chosen.
std::shared_ptr<Accelerator> open_bus(const Setup& setup, int field) {
  auto accelerator = setup.port.empty() ? std::make_shared<Accelerator>(setup, field)
                                        : std::make_shared<Accelerator>(open_port(setup.port));
  accelerator->protect(setup.protection);
  return accelerator;
}

Reply supported(Reply reply, const std::string& what, Protection protection = Protection::none) {
  if (reply.status != Status::unsupported) return reply;
  if (protection == Protection::none) throw no_engine_for(what);
  throw Error{Status::unsupported,
              "this accelerator cannot " +
                  std::string{protection == Protection::sealed ? "seal" : "blind"} +
                  " this key for " + what};
}

class BusCurve : public PointEngine, public CurveProtocols {
 public:
  BusCurve(const golden::Curve& curve, const Setup& setup)
      : curve_{curve}, accelerator_{accelerator_for(setup, binary_field_of(curve))} {}

  uint64_t prepare() override { return accelerator_->prepare(curve_).cycles.value_or(0); }

  PointReply multiply(const Int& k, const Point& p) override {
    return point(accelerator_->multiply(curve_, k, p));
  }

  PointReply double_multiply(const Int& k, const Point& p, const Int& l, const Point& q) override {
    return point(accelerator_->double_multiply(curve_, k, p, l, q));
  }

  PointReply public_key(const Int& d) override {
    return point(accelerator_->public_key(curve_, d));
  }

  Status validate(const Point& q) override {
    return point(accelerator_->validate(curve_, q)).status;
  }

  PointReply shared_secret(const Int& d, const Point& peer, bool cofactor) override {
    const Reply reply = supported(accelerator_->ecdh(curve_, d, peer, cofactor), curve_.name,
                                  accelerator_->protection());
    return {reply.status, {reply.value, 0}, reply.cycles};
  }

  SignReply sign(const Int& d, const Int& k, std::string_view digest) override {
    // A sealed key takes no nonce. Whatever the digest's hash, its own then comes from SHA-256.
    if (accelerator_->protection() == Protection::sealed) {
      const auto reply = sign_deterministic(d, 256, digest);
      if (reply) return *reply;
      supported({.status = Status::unsupported}, curve_.name, Protection::sealed);
    }
    const Reply reply = supported(accelerator_->sign(curve_, d, span(digest), k), curve_.name,
                                  accelerator_->protection());
    if (reply.code == PK_BAD_NONCE) return {Status::ok, {}, reply.cycles};
    return {reply.status, golden::Signature{reply.r, reply.s}, reply.cycles};
  }

  std::optional<SignReply> sign_deterministic(const Int& d, int sha2_bits,
                                              std::string_view digest) override {
    const Reply reply =
        accelerator_->sign_deterministic(curve_, d, driver_sha(sha2_bits), span(digest));
    if (reply.status == Status::unsupported) return {};
    if (reply.code == PK_BAD_NONCE) return SignReply{};
    return SignReply{reply.status, golden::Signature{reply.r, reply.s},
                     reply.cycles.value_or(0) - reply.nonce_cycles, reply.nonce_cycles};
  }

  std::optional<PointReply> decompress(const Int& x, bool y_bit) override {
    if (binary_field_of(curve_) != 0) return {};
    const Reply reply = accelerator_->decompress(curve_, x, y_bit);
    if (reply.status == Status::unsupported) return {};
    return point(reply);
  }

  VerifyReply verify(const Point& q, std::string_view digest,
                     const golden::Signature& signature) override {
    const Reply reply = supported(
        accelerator_->verify(curve_, q, span(digest), signature.r, signature.s), curve_.name);
    const auto in_range = [&](const Int& half) { return half > 0 && half < curve_.order; };
    if (reply.status != Status::ok || (in_range(signature.r) && in_range(signature.s))) {
      return {reply.status, reply.valid(), reply.cycles};
    }
    // The driver may stop at such a signature before it has looked at the key.
    const Reply key = accelerator_->validate(curve_, q);
    return {key.status, reply.valid(), reply.cycles.value_or(0) + key.cycles.value_or(0)};
  }

  SealedCycles sealed_cycles() const override { return accelerator_->sealed_cycles; }
  void close_wave() override { accelerator_->close_wave(); }

 private:
  static Accelerator::Digest span(std::string_view digest) {
    return {unsigned_data(digest), digest.size()};
  }

  PointReply point(const Reply& reply) const {
    return {supported(reply, curve_.name).status, reply.point, reply.cycles};
  }

  const golden::Curve& curve_;
  std::shared_ptr<Accelerator> accelerator_;
};

class BusModular : public ModularEngine {
 public:
  explicit BusModular(const Setup& setup) : accelerator_{accelerator_for(setup, 0)} {}

  uint64_t prepare_modulus(const Int& n) override {
    return accelerator_->prepare_modulus(n).cycles.value_or(0);
  }

  uint64_t prepare_key(const golden::RsaKey& key) override {
    return accelerator_->prepare_key(key).cycles.value_or(0);
  }

  SealedCycles sealed_cycles() const override { return accelerator_->sealed_cycles; }
  void close_wave() override { accelerator_->close_wave(); }

 private:
  ModularReply run_product(const Int& a, const Int& b, const Int& m) override {
    return value(accelerator_->montgomery_product(a, b, m), m);
  }

  ModularReply run_power(const Int& base, const Int& exponent, const Int& m,
                         int exponent_bits) override {
    return value(accelerator_->power(base, exponent, m, exponent_bits), m);
  }

  ModularReply run_public_power(const Int& base, const Int& exponent, const Int& m) override {
    return value(accelerator_->rsa_public(base, exponent, m), m);
  }

  ModularReply run_rsa_private(const Int& input, const golden::RsaKey& key) override {
    return value(accelerator_->rsa_private(input, key), key.n);
  }

  // A board may be built with a smaller MAX_BITS, and is then right to refuse.
  ModularReply value(Reply reply, const Int& m) const {
    if (golden::bit_length(m) > accelerator_->max_bits()) reply.status = Status::unsupported;
    const std::string what = "a modulus of " + std::to_string(golden::bit_length(m)) + " bits";
    return {supported(reply, what, accelerator_->protection()).status, reply.value, reply.cycles,
            reply.r_bits};
  }

  std::shared_ptr<Accelerator> accelerator_;
};

}  // namespace

// Starting an accelerator takes longer than many an operation, so each thread keeps its own. A
// board has just one, whatever the field.
std::shared_ptr<Accelerator> accelerator_for(const Setup& setup, int field) {
  if (!setup.wave.empty()) return open_bus(setup, field);
  thread_local std::map<std::tuple<std::string, Profile, int, int, Protection>,
                        std::shared_ptr<Accelerator>>
      kept;
  auto& accelerator = kept[{setup.port, setup.profile, setup.seed, setup.port.empty() ? field : 0,
                            setup.protection}];
  if (!accelerator) accelerator = open_bus(setup, field);
  return accelerator;
}

Error no_engine_for(const std::string& what) {
  return {Status::unsupported, "this accelerator has no engine for " + what};
}

std::unique_ptr<PointEngine> bus_points(const golden::Curve& curve, const Setup& setup) {
  return std::make_unique<BusCurve>(curve, setup);
}

std::unique_ptr<ModularEngine> bus_modular(const Setup& setup) {
  return std::make_unique<BusModular>(setup);
}

std::unique_ptr<CurveProtocols> bus_protocols(const golden::Curve& curve, const Setup& setup) {
  return std::make_unique<BusCurve>(curve, setup);
}

}  // namespace sim
