#include "sim/engines/point_engine.h"

#include "sim/accelerator/bus_engines.h"
#include "sim/base/registry.h"

namespace sim {

using golden::Int;
using golden::Point;

namespace {

// The software reference, with the engines' refusals.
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

}  // namespace

PointReply PointEngine::multiply(const Int& /*k*/, const Point& /*p*/) {
  throw Error{Status::unsupported, "this engine does not compute k·P"};
}

PointReply PointEngine::double_multiply(const Int& /*k*/, const Point& /*p*/, const Int& /*l*/,
                                        const Point& /*q*/) {
  throw Error{Status::unsupported, "this engine does not compute k·P + l·Q"};
}

std::unique_ptr<PointEngine> make_point_engine(const golden::Curve& curve, PointOperation operation,
                                               const Setup& setup) {
  if (setup.bus) return make_bus_point_engine(curve, setup);
  if (setup.profile == Profile::golden) return std::make_unique<GoldenPointEngine>(curve);
  for (const auto& maker : registry<PointEngineMaker>()) {
    if (auto engine = maker.make(curve, operation, setup)) return engine;
  }
  const std::string what = operation == PointOperation::multiply ? "k·P" : "k·P + l·Q";
  throw Error{Status::unsupported,
              "the " + name(setup.profile) + " profile has no " + what + " on " + curve.name};
}

}  // namespace sim
