// The resources that a flat 7-series netlist occupies.
#pragma once

#include <map>
#include <string>

#include "synth/pksynth/netlist.h"

namespace synth {

struct Area {
  int luts = 0;  // with those that serve as memory, shift registers or inverters
  int ffs = 0;
  int dsps = 0;
  double brams = 0;  // RAMB36, of which a RAMB18 is half
  std::map<std::string, int> cells;
};

// Throws on a cell of unknown size.
Area count_area(const Module& netlist);

}  // namespace synth
