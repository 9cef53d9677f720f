// What the ladder's tests share.
#pragma once

#include <vector>

#include "golden/binary_curve.h"
#include "sim/base/setup.h"
#include "tb_cpp/support/support.h"

namespace tb {

struct LadderBuild {
  const golden::BinaryCurve* curve;
  sim::Profile profile;
  uint64_t cycles, blinded_cycles;  // the second is 0 for a profile that cannot blind
};

// Each profile on each curve that it serves.
inline std::vector<LadderBuild> ladder_builds() {
  using sim::Profile;
  const std::vector<std::tuple<Profile, int, uint64_t, uint64_t>> cycles{
      {Profile::paper, 163, 1086, 0},   {Profile::paper, 571, 3744, 0},
      {Profile::fast, 163, 371, 573},   {Profile::fast, 233, 519, 805},
      {Profile::fast, 283, 632, 962},   {Profile::fast, 409, 888, 1350},
      {Profile::fast, 571, 1251, 1869}, {Profile::lean, 163, 1102, 1708},
      {Profile::lean, 233, 1494, 2352}, {Profile::lean, 283, 1840, 2830},
      {Profile::lean, 409, 2569, 3955}, {Profile::lean, 571, 10571, 16133},
  };
  std::vector<LadderBuild> builds;
  for (const auto& [profile, m, plain, blinded] : cycles) {
    for (const auto& curve : golden::binary_curves()) {
      if (curve.bits() == m) builds.push_back({&curve, profile, plain, blinded});
    }
  }
  return builds;
}

// A curve over GF(2^7), with no generator.
inline golden::BinaryCurve small_curve(const golden::Int& a, const golden::Int& b) {
  return {golden::BinaryField{{7, 1, 0}}, {"small", {}, a, b, {}, 0, 0}};
}

}  // namespace tb
