#include "sim/engines/point_adder.h"

#include "golden/binary_curve.h"
#include "sim/base/registry.h"
#include "sim/model/handshake.h"

namespace sim {

using golden::Int;
using golden::Point;

namespace {

constexpr uint64_t cycle_limit = 10'000;

// k·P + l·Q as two runs of the ladder, which checks the operands, and one addition.
class LadderAndAdder : public PointEngine {
 public:
  LadderAndAdder(const golden::Curve& curve, const Setup& setup)
      : a_{curve.a},
        ladder_{make_point_engine(curve, PointOperation::multiply, setup)},
        adder_{curve.bits()} {}

  PointReply double_multiply(const Int& k, const Point& p, const Int& l, const Point& q) override {
    PointReply first = ladder_->multiply(k, p);
    if (first.status == Status::out_of_range) return first;
    PointReply second = ladder_->multiply(l, q);
    if (second.status != Status::ok) return second;
    if (first.status != Status::ok) return first;

    PointReply sum = adder_.add(a_, first.point, second.point);
    *sum.cycles += first.cycles.value() + second.cycles.value();
    return sum;
  }

  void close_wave() override { ladder_->close_wave(); }

 private:
  Int a_;
  std::unique_ptr<PointEngine> ladder_;
  PointAdder adder_;
};

const Register<PointEngineMaker> maker{{[](const golden::Curve& curve, PointOperation operation,
                                           const Setup& setup) -> std::unique_ptr<PointEngine> {
  const auto* binary = dynamic_cast<const golden::BinaryCurve*>(&curve);
  const bool serves = binary != nullptr && !binary->is_koblitz() &&
                      operation == PointOperation::double_multiply &&
                      Model::exists(PointAdder::model_name(curve.bits()));
  return serves ? std::make_unique<LadderAndAdder>(curve, setup) : nullptr;
}}};

}  // namespace

PointAdder::PointAdder(int m) : model_{model_name(m)} { model_.reset(); }

PointReply PointAdder::add(const Int& a, const Point& p, const Point& q) {
  request(a, p, q);
  return finish();
}

void PointAdder::request(const Int& a, const Point& p, const Point& q) {
  const auto set = [&](const std::string& index, const Point& point) {
    model_["req_x" + index].set(point.x);
    model_["req_y" + index].set(point.y);
    model_["req_infinity" + index].set(point.is_infinity() ? 1 : 0);
  };
  set("1", p);
  set("2", q);
  model_["req_a"].set(a);
  send_request(model_);
}

PointReply PointAdder::finish() {
  const uint64_t cycles = await_response(model_, cycle_limit);
  const Point sum{model_["rsp_x"].get(), model_["rsp_y"].get(), model_["rsp_infinity"].high()};
  accept_response(model_);
  return {Status::ok, sum, cycles};
}

}  // namespace sim
