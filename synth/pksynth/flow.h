// From Verilog to a measurement, unless a current one is at hand.
#pragma once

#include <filesystem>
#include <string>

#include "synth/pksynth/config.h"
#include "synth/pksynth/result.h"
#include "synth/pksynth/sources.h"

namespace synth {

struct Flow {
  std::string yosys = "yosys";
  std::filesystem::path out = "build/synth";  // gets NAME.json, and NAME/ with logs and netlist
  std::filesystem::path cache;                // results by content; none if empty
};

// Writes what a synthesis reads, for another flow: OUT/NAME/pk_registered.v and OUT/NAME/rtl/*.v.
void stage(const Config& config, const Sources& sources, const Flow& flow);

// Writes OUT/NAME.json. A run that fails leaves no such file.
Result measure(const Config& config, const Sources& sources, const Flow& flow);

}  // namespace synth
