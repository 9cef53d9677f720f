// The timing of a DSP48E1, which depends on which of its registers are in use.
#pragma once

#include <string>

#include "synth/pksynth/netlist.h"
#include "synth/pksynth/timing/cell_timing.h"

namespace synth {

class DspMode {
 public:
  // Throws if the cell uses the pre-adder, which Yosys miscompiles, or the pattern detector.
  explicit DspMode(const Cell& cell);

  // For instance "DSP48E1(ABMP)": a multiplier with the A, B, M and P registers.
  std::string describe() const;
  CellTiming timing() const;

 private:
  bool multiplies_;
  bool a_register_;
  bool b_register_;
  bool c_register_;
  bool m_register_;
  bool p_register_;
};

}  // namespace synth
