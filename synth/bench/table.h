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
  std::optional<synth::Result> partner{};

  // These count the partner too. The time is an estimate, as the wires are.
  int wired_ps() const;
  synth::Area area() const;
  double microseconds() const { return static_cast<double>(cycles) * wired_ps() / 1e6; }
  double lut_ms() const { return area().luts * microseconds() / 1000; }
  double dsp_ms() const { return area().dsps * microseconds() / 1000; }
};

// Three significant digits, or all that come before the point.
std::string figure(double value);

std::string nanoseconds(int ps);

// The row's rival among the rows, with the area of all its copies: "2 × CONFIG".
std::optional<Measurement> rival_of(const Measurement& row, const std::vector<Measurement>& rows);

// The rival's cost divided by the row's, so higher is better. Empty without a rival, or a cost.
std::string gain(const std::vector<Measurement>& rows, const Measurement& row,
                 double (Measurement::*cost)() const);

// The first row of each configuration.
std::vector<Measurement> configurations(const std::vector<Measurement>& rows);

// Markdown: every figure of the rows, for the terminal.
std::string table(const std::vector<Measurement>& rows);

// Markdown, two tables: each configuration's critical path and largest fan-out; and each row's
// area × time, where its cycles go, and how busy the multipliers are.
std::string diagnosis(const std::vector<Measurement>& rows);

struct DocumentedCycles {
  std::string config;
  std::string operation;
  std::uint64_t cycles;
};

// The rows of every table in `markdown` that has the columns Configuration, Operation and Cycles.
std::vector<DocumentedCycles> documented_cycles(const std::string& markdown);

}  // namespace bench
