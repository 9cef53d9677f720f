// The Koblitz engine's time depends on its operands, so its figures are taken over a sample.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/engines/koblitz.h"

namespace sim {

struct KoblitzSample {
  uint64_t mean_cycles = 0;  // means are rounded up
  uint64_t least_cycles = 0;
  uint64_t most_cycles = 0;
  std::optional<uint64_t> mean_core_cycles{};  // on `paper`
};

// Runs the first `count` requests of a fixed random sequence: scalars below n, and points of the
// subgroup. Throws std::runtime_error if a result differs from the Oracle's.
KoblitzSample sample_koblitz(const golden::Curve& curve, Profile profile, Recoding recoding,
                             unsigned count);

}  // namespace sim
