// The simulated pk_point_adder, over one field.
#pragma once

#include "golden/curve.h"
#include "sim/engines/point_engine.h"
#include "sim/model/model.h"

namespace sim {

class PointAdder {
 public:
  // Throws Error (unsupported) if this build lacks the field.
  explicit PointAdder(int m);

  static std::string model_name(int m) { return "point_adder_" + std::to_string(m); }

  // P + Q on a curve with the coefficient a. Whatever a point at infinity holds goes to the pins.
  PointReply add(const golden::Int& a, const golden::Point& p, const golden::Point& q);

  // The steps of add().
  void request(const golden::Int& a, const golden::Point& p, const golden::Point& q);
  PointReply finish();
  Model& model() { return model_; }

 private:
  Model model_;
};

// k·P + l·Q as two runs of the ladder, which checks the operands, and one addition.
class LadderAndAdder : public PointEngine {
 public:
  LadderAndAdder(const golden::Curve& curve, std::unique_ptr<PointEngine> ladder)
      : a_{curve.a}, ladder_{std::move(ladder)}, adder_{curve.bits()} {}

  PointReply double_multiply(const golden::Int& k, const golden::Point& p, const golden::Int& l,
                             const golden::Point& q) override;
  void close_wave() override { ladder_->close_wave(); }

 private:
  golden::Int a_;
  std::unique_ptr<PointEngine> ladder_;
  PointAdder adder_;
};

}  // namespace sim
