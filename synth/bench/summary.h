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

// For each operation and FPGA, the fastest profile that fits with at most 70% of the LUTs.
std::string choice_table(const std::vector<Measurement>& rows);

// The Koblitz engine on K-163, beside two passes of the ladder.
std::string two_passes_table(const std::vector<Measurement>& rows);

// Our cycles beside published ones.
std::string published_table(const std::vector<Measurement>& rows);

// Our shortest time for each operation, beside the host's.
std::string host_table(const std::vector<Measurement>& rows, const HostTime& host);

}  // namespace bench
