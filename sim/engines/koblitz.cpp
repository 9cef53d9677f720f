#include "sim/engines/koblitz.h"

#include <array>
#include <stdexcept>

#include "sim/base/text.h"
#include "sim/model/handshake.h"

namespace sim {

using golden::Int;
using golden::Point;

namespace {

// Far above any profile's worst case: it only keeps a broken design from hanging its caller.
constexpr uint64_t cycle_limit = 1'000'000;

std::string served_model(const golden::Curve& curve, Profile profile, Recoding recoding) {
  if (!Koblitz::serves(curve, profile, recoding)) {
    throw Error{Status::unsupported, "the " + name(profile) + " profile has no k·P + l·Q by " +
                                         name(recoding) + " on " + curve.name};
  }
  return Koblitz::model_name(curve.bits(), profile, recoding);
}

}  // namespace

std::string name(Recoding recoding) {
  return recoding == Recoding::jtdfe ? "jtdfe" : recoding == Recoding::tjsf ? "tjsf" : "wtnaf";
}

Recoding parse_recoding(const std::string& text) {
  for (const auto recoding : {Recoding::jtdfe, Recoding::tjsf, Recoding::wtnaf}) {
    if (lower_case(text) == name(recoding)) return recoding;
  }
  throw Error{Status::bad_input,
              "unknown recoding " + excerpt(text) + ": choose jtdfe, tjsf or wtnaf"};
}

bool is_koblitz(const golden::Curve& curve) {
  const auto* binary = dynamic_cast<const golden::BinaryCurve*>(&curve);
  return binary != nullptr && binary->is_koblitz();
}

std::string Koblitz::model_name(int m, Profile profile, Recoding recoding) {
  if (profile == Profile::lean) profile = Profile::fast;
  const std::string variant = recoding == Recoding::jtdfe ? "" : name(recoding) + "_";
  return "koblitz_" + name(profile) + "_" + variant + std::to_string(m);
}

bool Koblitz::serves(const golden::Curve& curve, Profile profile, Recoding recoding) {
  return is_koblitz(curve) && Model::exists(model_name(curve.bits(), profile, recoding));
}

Koblitz::Koblitz(const golden::Curve& curve, const Setup& setup, Recoding recoding)
    : model_{served_model(curve, setup.profile, recoding), setup},
      counts_core_cycles_{setup.profile == Profile::paper} {
  model_.reset();
}

PointReply Koblitz::double_multiply(const Int& k, const Point& p, const Int& l, const Point& q) {
  if (!start(k, p, l, q)) return {Status::out_of_range};
  auto reply = await_reply();
  accept_response(model_);
  return reply;
}

bool Koblitz::start(const Int& k, const Point& p, const Int& l, const Point& q) {
  const std::array<std::pair<const char*, const Int*>, 6> operands{{
      {"req_k", &k},
      {"req_l", &l},
      {"req_px", &p.x},
      {"req_py", &p.y},
      {"req_qx", &q.x},
      {"req_qy", &q.y},
  }};
  for (const auto& [port, value] : operands) {
    if (!model_[port].fits(*value)) return false;
    model_[port].set(*value);
  }
  send_request(model_);
  return true;
}

PointReply Koblitz::await_reply() {
  const Pin valid = model_["rsp_valid"];
  const Pin core_busy = model_["core_busy"];
  uint64_t cycles = 1;  // counted as in await_response()
  uint64_t core_cycles = 0;
  for (; !valid.high(); ++cycles) {
    if (cycles > cycle_limit) throw std::runtime_error{"the Koblitz engine does not respond"};
    if (core_busy.high()) ++core_cycles;
    model_.tick();
  }
  return {response_status(model_),
          {model_["rsp_x"].get(), model_["rsp_y"].get(), model_["rsp_infinity"].high()},
          cycles,
          counts_core_cycles_ ? std::optional{core_cycles} : std::nullopt};
}

}  // namespace sim
