// Cycles and synthesis results, joined into an engine's table.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/model/meter.h"
#include "synth/bench/benchmark.h"
#include "synth/pksynth/result.h"

namespace bench {

struct Measurement {
  Benchmark benchmark;
  std::uint64_t cycles = 0;
  synth::Result synthesis;
  sim::Usage usage{};

  // An estimate, as the wires are.
  double microseconds() const { return static_cast<double>(cycles) * synthesis.wired_ps() / 1e6; }
};

// Three significant digits, or all that come before the point.
std::string figure(double value);

// The row's rival among the rows, with the area of all its copies: "2 × CONFIG".
std::optional<Measurement> rival_of(const Measurement& row, const std::vector<Measurement>& rows);

bool uses_dsps(const std::vector<Measurement>& rows);

// Markdown. A gain is the rival's figure divided by the row's, so higher is better.
std::string table(const std::vector<Measurement>& rows);

// Markdown: where the cycles go, how busy the multipliers are, the ends of the critical path and
// the largest fan-out.
std::string diagnosis(const std::vector<Measurement>& rows);

struct DocumentedCycles {
  std::string config;
  std::string operation;
  std::uint64_t cycles;
};

// The rows of every table in `markdown` that has the columns Configuration, Operation and Cycles.
std::vector<DocumentedCycles> documented_cycles(const std::string& markdown);

}  // namespace bench
