// The tables that put all engines side by side. Each is Markdown.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "synth/bench/table.h"

namespace bench {

// The time in µs that software takes for an operation, if it has it.
using HostTime = std::function<std::optional<double>(const std::string& operation)>;

// The README's figures, of the builds with default parameters.
std::string headline_table(const std::vector<Measurement>& rows, const HostTime& host);

// The next three hold every row's cycles and time once.
// For each headline operation and FPGA, the fastest build that fits with at most 70% of the LUTs.
std::string parts_table(const std::vector<Measurement>& rows, const HostTime& host);
// The other rows, but for those of `paper`.
std::string others_table(const std::vector<Measurement>& rows, const HostTime& host);
// The rows of `paper`, beside the published cycles.
std::string papers_table(const std::vector<Measurement>& rows);

// Each configuration's area and delay.
std::string area_table(const std::vector<Measurement>& rows);

// The gains of every row that has a rival.
std::string gains_table(const std::vector<Measurement>& rows);

bool is_headline(const std::string& operation);

}  // namespace bench
