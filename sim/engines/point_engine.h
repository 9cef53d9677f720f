// The interface of point multiplication.
#pragma once

#include <cstdint>
#include <optional>

#include "golden/curve.h"
#include "sim/base/setup.h"
#include "sim/base/status.h"

namespace sim {

struct PointReply {
  Status status = Status::ok;
  golden::Point point{};  // when the status is ok
  // Absent where no RTL ran: on `golden`, and for an operand too wide for the engine's ports.
  std::optional<uint64_t> cycles{};
  std::optional<uint64_t> core_cycles{};  // the `paper` Koblitz unit only
};

// An engine bound to one curve. Input points are finite. An operation that the engine does not
// have throws Error (unsupported).
class PointEngine {
 public:
  virtual ~PointEngine() = default;

  // Does the one-time work for the curve, if the engine has any, and returns its cycles.
  virtual uint64_t prepare() { return 0; }
  // k·P
  virtual PointReply multiply(const golden::Int& k, const golden::Point& p);
  // k·P + l·Q
  virtual PointReply double_multiply(const golden::Int& k, const golden::Point& p,
                                     const golden::Int& l, const golden::Point& q);
  // Completes the waveform that the Setup asked for.
  virtual void close_wave() {}
};

}  // namespace sim
