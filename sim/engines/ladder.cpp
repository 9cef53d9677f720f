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
    : Ladder{model_name(curve.bits(), setup.profile), curve, setup} {}

Ladder::Ladder(const std::string& model, const BinaryCurve& curve, const Setup& setup)
    : model_{model, setup}, a_{curve.a}, b_{curve.b} {
  model_.reset();
}

int Ladder::long_bits(int m) {
  const int bytes = (m + 7) / 8;
  return 8 * (bytes + bytes / 2 + 2);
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
  return finish();
}

PointReply Ladder::multiply_blinded(const Int& long_k, const Int& random, const Point& p) {
  request_blinded(long_k, random, p);
  return finish();
}

PointReply Ladder::finish() {
  const uint64_t cycles = wait();
  PointReply reply = response();
  reply.cycles = cycles;
  accept_response(model_);
  return reply;
}

void Ladder::request(const Int& k, const Point& p) {
  if (model_.has("req_blind")) model_["req_blind"].set(0);
  model_["req_k"].set(k);
  send(p);
}

void Ladder::request_blinded(const Int& long_k, const Int& random, const Point& p) {
  model_["req_blind"].set(1);
  model_["req_long_k"].set(long_k);
  model_["req_random"].set(random);
  send(p);
}

void Ladder::send(const Point& p) {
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
