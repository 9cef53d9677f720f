// Where an engine's cycles go, and how busy its multipliers are, counted in the simulated RTL.
//
// An engine has three wires for this, each marked /* verilator public_flat_rd */:
//   meter_phase   0 idle, 1 set-up and checks, 2 the main loop, 3 inversion and all after the loop
//   meter_busy    how many multipliers work on something useful in this cycle; at most 32 bits
//   meter_units   how many there are
#pragma once

#include <cstdint>
#include <functional>

class VerilatedContext;

namespace sim {

struct Usage {
  uint64_t set_up = 0, loop = 0, finish = 0;  // cycles
  uint64_t busy = 0, available = 0;           // multipliers × cycles

  uint64_t cycles() const { return set_up + loop + finish; }
};

// The usage of all models that `work` makes on this thread. They must not outlive it.
Usage meter(const std::function<void()>& work);

// Within meter(): drops what has been counted so far.
void restart_meter();

// For sim::Model: what to call before each clock edge. It is empty outside meter(), and for a model
// without the wires.
std::function<void()> meter_sampler(VerilatedContext& context);

}  // namespace sim
