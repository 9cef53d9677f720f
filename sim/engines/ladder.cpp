#include "sim/engines/ladder.h"

#include "sim/model/handshake.h"

namespace sim {

using golden::BinaryCurve;
using golden::Int;
using golden::Point;

namespace {

constexpr uint64_t cycle_limit = 100'000;

}  // namespace

std::string Ladder::model_name(int m, Profile profile) {
  return "ladder_" + name(profile) + "_" + std::to_string(m);
}

Ladder::Ladder(const BinaryCurve& curve, const Setup& setup)
    : model_{model_name(curve.bits(), setup.profile), setup}, a_{curve.a}, b_{curve.b} {
  model_.reset();
}

void Ladder::set_curve(const BinaryCurve& curve) {
  a_ = curve.a;
  b_ = curve.b;
}

PointReply Ladder::multiply(const Int& k, const Point& p) {
  // The RTL checks the range of whatever fits its ports.
  const Pin port = model_["req_k"];
  if (!port.fits(k) || !port.fits(p.x) || !port.fits(p.y)) return {Status::out_of_range};

  request(k, p);
  const uint64_t cycles = wait();
  PointReply reply = response();
  reply.cycles = cycles;
  accept_response(model_);
  return reply;
}

void Ladder::request(const Int& k, const Point& p) {
  model_["req_k"].set(k);
  model_["req_x"].set(p.x);
  model_["req_y"].set(p.y);
  model_["req_a"].set(a_);
  model_["req_b"].set(b_);
  send_request(model_);
}

uint64_t Ladder::wait() { return await_response(model_, cycle_limit); }

PointReply Ladder::response() const {
  return {response_status(model_),
          {model_["rsp_x"].get(), model_["rsp_y"].get(), model_["rsp_infinity"].high()}};
}

}  // namespace sim
