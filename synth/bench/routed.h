// The results of `make route`, joined with cycles.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "synth/bench/benchmark.h"

namespace bench {

// Markdown, from the files CONFIG.txt that synth/bench/route.sh left in `folder`. A configuration
// has one row: its signature on P-256, or else its first. Throws if a file is missing or damaged.
std::string routed_table(const std::vector<Benchmark>& benchmarks,
                         const std::filesystem::path& folder);

}  // namespace bench
