#include "synth/bench/routed.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "sim/base/files.h"
#include "synth/bench/table.h"
#include "synth/pksynth/report.h"

namespace bench {

std::string routed_table(const std::vector<Benchmark>& benchmarks,
                         const std::filesystem::path& folder) {
  std::vector<synth::Row> lines{
      {"Configuration", "Operation", "Routed MHz", "Time, µs", "LUT4s", "FFs", "LUT4·ms"}};
  std::set<std::string> tools, configs;
  std::vector<Benchmark> in_order = benchmarks;
  std::ranges::stable_partition(in_order,
                                [](const Benchmark& one) { return one.operation == "P-256 sign"; });
  for (const Benchmark& benchmark : in_order) {
    if (!configs.insert(benchmark.config).second) continue;
    const auto file = folder / (benchmark.config + ".txt");
    std::istringstream in{sim::read_file(file)};
    std::uint64_t luts = 0, ffs = 0;
    double mhz = 0;
    std::string versions;
    if (!std::getline(in >> luts >> ffs >> mhz >> std::ws, versions) || mhz <= 0) {
      throw std::runtime_error{file.string() + " is no result of routing"};
    }
    tools.insert(versions);

    const double microseconds = static_cast<double>(benchmark.cycles()) / mhz;
    lines.push_back({benchmark.config, benchmark.operation, figure(mhz), figure(microseconds),
                     synth::with_commas(luts), synth::with_commas(ffs),
                     figure(static_cast<double>(luts) * microseconds / 1000)});
  }
  return fmt::format("{}\nMeasured by `make route` with {}.\n", synth::markdown_table(lines, 2),
                     fmt::join(tools, "; "));
}

}  // namespace bench
