// Key validation and ECDH, on any engine for k·P.
#pragma once

#include <memory>

#include "sim/engines/curve_protocols.h"

namespace sim {

// It has no ECDSA, and says so in the name of the engine's profile. The curve must outlive it.
class MultiplierProtocols : public CurveProtocols {
 public:
  MultiplierProtocols(const golden::Curve& curve, std::unique_ptr<PointEngine> engine,
                      Profile profile)
      : curve{curve}, engine_{std::move(engine)}, profile_{profile} {}

  uint64_t prepare() override { return engine_->prepare(); }
  PointReply public_key(const golden::Int& d) override;
  Status validate(const golden::Point& q) override { return validation(q).status; }
  PointReply shared_secret(const golden::Int& d, const golden::Point& peer, bool cofactor) override;
  SignReply sign(const golden::Int& d, const golden::Int& k, std::string_view digest) override;
  VerifyReply verify(const golden::Point& q, std::string_view digest,
                     const golden::Signature& signature) override;
  void close_wave() override { engine_->close_wave(); }

 protected:
  bool is_scalar(const golden::Int& value) const { return value > 0 && value < curve.order; }

  const golden::Curve& curve;

 private:
  // The point itself if n·Q is at infinity.
  PointReply validation(const golden::Point& q);
  Error no_ecdsa() const;

  std::unique_ptr<PointEngine> engine_;
  Profile profile_;
};

}  // namespace sim
