// The simulated pk_ladder or pk_ladder_blinded, on one curve.
#pragma once

#include "golden/binary_curve.h"
#include "sim/engines/point_engine.h"
#include "sim/model/model.h"

namespace sim {

class Ladder : public PointEngine {
 public:
  static std::string model_name(int m, Profile profile);

  // Throws Error (unsupported) if this build lacks the profile for the curve's field.
  Ladder(const golden::BinaryCurve& curve, const Setup& setup);
  Ladder(const std::string& model, const golden::BinaryCurve& curve, const Setup& setup);

  // The bits of a blinded request's scalar.
  static int long_bits(int m);

  // Another curve over the same field, for the requests that follow.
  void set_curve(const golden::BinaryCurve& curve);

  PointReply multiply(const golden::Int& k, const golden::Point& p) override;
  // For pk_ladder_blinded. Throws std::out_of_range for a number that is wider than its port.
  PointReply multiply_blinded(const golden::Int& long_k, const golden::Int& random,
                              const golden::Point& p);
  void close_wave() override { model_.close_wave(); }

  // The steps of multiply(), for tests of the handshakes.
  void request(const golden::Int& k, const golden::Point& p);
  void request_blinded(const golden::Int& long_k, const golden::Int& random,
                       const golden::Point& p);
  uint64_t wait();
  PointReply response() const;
  Model& model() { return model_; }

 private:
  void send(const golden::Point& p);
  PointReply finish();

  Model model_;
  golden::Int a_, b_;
};

}  // namespace sim
