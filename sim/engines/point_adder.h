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

}  // namespace sim
