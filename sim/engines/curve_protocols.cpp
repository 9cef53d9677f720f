#include "sim/engines/curve_protocols.h"

#include "sim/accelerator/bus_engines.h"

namespace sim {

using golden::Int;
using golden::Point;

namespace {

// What point multiplication alone can do.
class EngineProtocols : public CurveProtocols {
 public:
  EngineProtocols(const golden::Curve& curve, const Setup& setup)
      : curve{curve},
        profile_{setup.profile},
        engine_{make_point_engine(curve, PointOperation::multiply, setup)} {}

  PointReply public_key(const Int& d) override {
    if (!is_scalar(d)) return {Status::out_of_range};
    return engine_->multiply(d, curve.generator);
  }

  Status validate(const Point& q) override { return validation(q).status; }

  PointReply shared_secret(const Int& d, const Point& peer, bool cofactor) override {
    if (!is_scalar(d)) return {Status::out_of_range};
    PointReply reply = validation(peer);
    const auto multiply_by = [&](const Int& k) {
      if (reply.status != Status::ok) return;
      const auto before = reply.cycles;
      reply = engine_->multiply(k, reply.point);
      if (reply.cycles) *reply.cycles += before.value_or(0);
    };
    if (cofactor && curve.cofactor != 1) multiply_by(curve.cofactor);
    multiply_by(d);
    return reply;
  }

  SignReply sign(const Int& /*d*/, const Int& /*k*/, std::string_view /*digest*/) override {
    throw no_ecdsa();
  }

  VerifyReply verify(const Point& /*q*/, std::string_view /*digest*/,
                     const golden::Signature& /*signature*/) override {
    throw no_ecdsa();
  }

  void close_wave() override { engine_->close_wave(); }

 protected:
  bool is_scalar(const Int& value) const { return value > 0 && value < curve.order; }

  const golden::Curve& curve;

 private:
  // The point itself if n·Q is at infinity.
  PointReply validation(const Point& q) {
    const PointReply reply = engine_->multiply(curve.order, q);
    const bool wrong_order = reply.status == Status::ok && !reply.point.is_infinity();
    return {wrong_order ? Status::not_in_subgroup : reply.status, q, reply.cycles};
  }

  Error no_ecdsa() const {
    return {Status::unsupported,
            "the " + name(profile_) + " profile has no ECDSA, which needs the accelerator"};
  }

  Profile profile_;
  std::unique_ptr<PointEngine> engine_;
};

class GoldenProtocols : public EngineProtocols {
 public:
  using EngineProtocols::EngineProtocols;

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

}  // namespace

std::unique_ptr<CurveProtocols> make_curve_protocols(const golden::Curve& curve,
                                                     const Setup& setup) {
  if (setup.bus) return make_bus_protocols(curve, setup);
  if (setup.profile == Profile::golden) return std::make_unique<GoldenProtocols>(curve, setup);
  return std::make_unique<EngineProtocols>(curve, setup);
}

}  // namespace sim
