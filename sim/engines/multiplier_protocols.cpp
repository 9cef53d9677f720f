#include "sim/engines/multiplier_protocols.h"

namespace sim {

using golden::Int;
using golden::Point;

PointReply MultiplierProtocols::public_key(const Int& d) {
  if (!is_scalar(d)) return {Status::out_of_range};
  return engine_->multiply(d, curve.generator);
}

PointReply MultiplierProtocols::shared_secret(const Int& d, const Point& peer, bool cofactor) {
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

SignReply MultiplierProtocols::sign(const Int& /*d*/, const Int& /*k*/,
                                    std::string_view /*digest*/) {
  throw no_ecdsa();
}

VerifyReply MultiplierProtocols::verify(const Point& /*q*/, std::string_view /*digest*/,
                                        const golden::Signature& /*signature*/) {
  throw no_ecdsa();
}

PointReply MultiplierProtocols::validation(const Point& q) {
  const PointReply reply = engine_->multiply(curve.order, q);
  const bool wrong_order = reply.status == Status::ok && !reply.point.is_infinity();
  return {wrong_order ? Status::not_in_subgroup : reply.status, q, reply.cycles};
}

Error MultiplierProtocols::no_ecdsa() const {
  return {Status::unsupported,
          "the " + name(profile_) + " profile has no ECDSA, which needs the accelerator"};
}

}  // namespace sim
