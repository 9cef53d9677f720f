// The Koblitz engine, in any profile: k·P + l·Q for public scalars.
#pragma once

#include <string>

#include "golden/binary_curve.h"
#include "sim/engines/point_engine.h"
#include "sim/model/model.h"

namespace sim {

enum class Recoding { jtdfe, tjsf, wtnaf };

std::string name(Recoding recoding);
// In either case. Throws Error (bad_input) for any other word.
Recoding parse_recoding(const std::string& text);

bool is_koblitz(const golden::Curve& curve);

class Koblitz : public PointEngine {
 public:
  // koblitz_PROFILE_M for JTDFE, and koblitz_PROFILE_RECODING_M otherwise. `lean` is `fast`.
  static std::string model_name(int m, Profile profile, Recoding recoding = Recoding::jtdfe);
  // Whether this is a Koblitz curve, and this program has the model for its field.
  static bool serves(const golden::Curve& curve, Profile profile,
                     Recoding recoding = Recoding::jtdfe);

  // Throws Error (unsupported) unless serves() holds.
  Koblitz(const golden::Curve& curve, const Setup& setup, Recoding recoding = Recoding::jtdfe);

  PointReply double_multiply(const golden::Int& k, const golden::Point& p, const golden::Int& l,
                             const golden::Point& q) override;
  void close_wave() override { model_.close_wave(); }

  // The two halves of double_multiply(), for a caller that drives the handshake itself.
  // start() returns false, and sends nothing, if an operand does not fit its port.
  bool start(const golden::Int& k, const golden::Point& p, const golden::Int& l,
             const golden::Point& q);
  // Waits for the response and reads it, but does not accept it.
  PointReply await_reply();
  Model& model() { return model_; }

 private:
  Model model_;
  bool counts_core_cycles_;
};

}  // namespace sim
