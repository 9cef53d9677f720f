// Static timing analysis of a flat 7-series netlist: through its cells alone, and with an
// estimate for each wire.
#pragma once

#include <string>
#include <vector>

#include "synth/pksynth/netlist.h"
#include "synth/pksynth/timing/cell_timing.h"

namespace synth {

struct PathStep {
  int ps = 0;        // since the clock edge
  std::string cell;  // its type and the pins passed, or a wire and its count of pins
  std::string net;   // the net that the cell drives
};

struct Path {
  int ps = 0;
  std::string from;
  std::string to;
  std::vector<PathStep> steps;
};

struct Timing {
  // The slowest path into each register or port, whatever the bit, slowest first.
  // The first one is the critical path.
  std::vector<Path> paths;
  std::vector<Path> wired_paths;  // the same, with the wires
  int max_fanout = 0;             // clock pins apart
  std::string max_fanout_net;
};

// Inputs arrive with the clock edge, and outputs have no set-up time. Throws on a combinational
// loop, on a net without a driver, on a pin in use without a timing arc, and if there is no path.
Timing analyze_timing(const Module& netlist, CellLibrary& library, std::size_t max_paths = 12);

}  // namespace synth
