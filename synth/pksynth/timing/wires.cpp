#include "synth/pksynth/timing/wires.h"

#include <cmath>

namespace synth {
namespace {

constexpr int routed_ps = 630, ps_per_doubling = 150;
constexpr int dsp_surcharge = 500;
constexpr int block_ram_surcharge = 1000, many_block_rams = 4;

bool is(const Cell* cell, std::string_view family) {
  return cell != nullptr && cell->type.starts_with(family);
}

// Within a slice, or along a cascade.
bool is_dedicated(const Wire& wire, const Cell& cell, const std::string& port) {
  const bool from_lut = is(wire.driver, "LUT") || is(wire.driver, "INV");
  if (is(&cell, "CARRY4")) return port == "CI" || (port == "S" && from_lut);
  if (is(&cell, "DSP48E1")) return port == "PCIN";
  return is(&cell, "FD") && port == "D" && wire.pins == 1 &&
         (from_lut || is(wire.driver, "CARRY4"));
}

}  // namespace

bool is_block_ram(const Cell& cell) { return is(&cell, "RAMB"); }

int wire_ps(const Wire& wire, const Cell& cell, const std::string& port) {
  if (is_dedicated(wire, cell, port)) return 0;
  int ps = routed_ps + static_cast<int>(std::lround(ps_per_doubling * std::log2(wire.pins)));
  if (is(wire.driver, "DSP48E1") || is(&cell, "DSP48E1")) ps += dsp_surcharge;
  if (is_block_ram(cell) && wire.block_ram_pins >= many_block_rams) ps += block_ram_surcharge;
  return ps;
}

}  // namespace synth
