// The measurement of one configuration, and its JSON file.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "synth/pksynth/area.h"
#include "synth/pksynth/config.h"
#include "synth/pksynth/timing/timing.h"

namespace synth {

struct Result {
  Config config;
  std::string yosys;  // its version
  bool abc9 = true;
  Area area;
  Timing timing;

  // What the result rests on. It is current while these are.
  std::string recipe;                          // a digest of the configuration, flow and Yosys
  std::map<std::string, std::string> sources;  // the digest of each file used

  const Path& critical_path() const { return timing.paths.at(0); }
  int delay_ps() const { return critical_path().ps; }
  const Path& wired_path() const { return timing.wired_paths.at(0); }
  int wired_ps() const { return wired_path().ps; }
};

void write_result(const std::filesystem::path& file, const Result& result);

// Throws, naming the file, if it is missing or is no result.
Result read_result(const std::filesystem::path& file);

}  // namespace synth
