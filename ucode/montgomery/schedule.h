// Ordering a block of arithmetic, so that independent products fill each other's latency.
#pragma once

#include <set>
#include <vector>

#include "ucode/montgomery/instruction.h"

namespace ucode::montgomery {

// What a block is tuned for. Its result is right at every length.
struct Tuning {
  struct Length {
    int words, weight;
  };

  std::vector<Length> lengths;
  bool short_numbers = false;  // each temporary then takes a quarter of the room
  bool repeats = false;        // the block follows itself
};

struct ScheduledBlock {
  std::vector<Instruction> instructions;
  int cycles = 0, beats = 0;  // at the first length; in the other cycles the array idles
};

// Reorders the block, and gives its temporaries units from `free_units`.
ScheduledBlock schedule(const std::vector<Instruction>& block, const Tuning& tuning,
                        const std::set<int>& free_units);

}  // namespace ucode::montgomery
