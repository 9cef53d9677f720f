#include "sim/engines/point_adder.h"

#include "sim/model/handshake.h"

namespace sim {

using golden::Int;
using golden::Point;

namespace {

constexpr uint64_t cycle_limit = 10'000;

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

PointReply LadderAndAdder::double_multiply(const Int& k, const Point& p, const Int& l,
                                           const Point& q) {
  PointReply first = ladder_->multiply(k, p);
  if (first.status == Status::out_of_range) return first;
  PointReply second = ladder_->multiply(l, q);
  if (second.status != Status::ok) return second;
  if (first.status != Status::ok) return first;

  PointReply sum = adder_.add(a_, first.point, second.point);
  *sum.cycles += first.cycles.value() + second.cycles.value();
  return sum;
}

}  // namespace sim
