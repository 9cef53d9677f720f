// An estimate of a wire's delay on a 7-series FPGA of speed grade -1. docs/measuring.md has its
// source and its limits.
#pragma once

#include <string>

#include "synth/pksynth/netlist.h"

namespace synth {

// What the estimate needs to know of a net.
struct Wire {
  const Cell* driver = nullptr;  // none for an input port
  int pins = 0;                  // that it reaches, clock pins apart
  int block_ram_pins = 0;        // of those
};

bool is_block_ram(const Cell& cell);

// From the net's driver to one of its pins, which is no clock.
int wire_ps(const Wire& wire, const Cell& cell, const std::string& port);

}  // namespace synth
