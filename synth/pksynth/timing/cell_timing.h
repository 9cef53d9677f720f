// The timing arcs of 7-series cells, in picoseconds at speed grade -1.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "synth/pksynth/netlist.h"

namespace synth {

struct Pin {
  std::string port;
  int bit = 0;

  friend bool operator==(const Pin&, const Pin&) = default;
};

struct CellTiming {
  struct Arc {
    Pin from;
    Pin to;
    int ps;
  };
  struct Clocked {
    Pin pin;
    int ps;
  };

  std::vector<Arc> arcs;          // from an input to an output, through no register
  std::vector<Clocked> launches;  // from the clock to an output
  std::vector<Clocked> setups;    // from an input to the clock
  int min_period = 0;             // of the paths inside the cell
  std::vector<std::string> clocks;
  std::vector<std::string> outputs;
};

// The arcs of Yosys's cell library, with the ones that it lacks filled in.
class CellLibrary {
 public:
  // `cells` is +/xilinx/cells_sim.v, read with its specify blocks.
  explicit CellLibrary(const Design& cells);

  // Throws if the cell has no arcs, or is a DSP that the flow refuses.
  const CellTiming& timing(const Cell& cell);

 private:
  std::map<std::string, CellTiming, std::less<>> timings_;
};

}  // namespace synth
