#include "synth/bench/table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <sstream>

#include "sim/base/text.h"
#include "synth/pksynth/report.h"

namespace bench {
namespace {

std::string share(std::uint64_t part, std::uint64_t whole) {
  if (whole == 0) return "";
  return fmt::format("{:.1f}%", 100.0 * static_cast<double>(part) / static_cast<double>(whole));
}

// The last three names of a net's path, without those of generate blocks.
std::string short_net(const std::string& net) {
  std::vector<std::string> names;
  std::istringstream in{synth::readable_net(net)};
  for (std::string name; std::getline(in, name, '.');) {
    if (name == "dut" || name.starts_with("g_") || name.starts_with("genblk")) continue;
    if (names.size() == 3) names.erase(names.begin());
    names.push_back(name);
  }
  return fmt::format("{}", fmt::join(names, "."));
}

bool uses_dsps(const std::vector<Measurement>& rows) {
  return std::ranges::any_of(rows, [](const Measurement& row) { return row.area().dsps != 0; });
}

void append(std::vector<synth::Row>& lines, const synth::Row& cells) {
  lines.back().insert(lines.back().end(), cells.begin(), cells.end());
}

std::string paths_table(const std::vector<Measurement>& rows) {
  std::vector<synth::Row> lines{
      {"Configuration", "Critical path from", "To", "Cells alone, ns", "Largest fan-out"}};
  for (const auto& row : configurations(rows)) {
    const auto& path = row.synthesis.wired_path();
    lines.push_back({row.benchmark.config, short_net(path.from), short_net(path.to),
                     nanoseconds(row.synthesis.delay_ps()),
                     synth::with_commas(row.synthesis.timing.max_fanout)});
  }
  return synth::markdown_table(lines, 3);
}

std::string costs_table(const std::vector<Measurement>& rows) {
  const bool metered =
      std::ranges::any_of(rows, [](const Measurement& row) { return row.usage.cycles() != 0; });
  std::vector<synth::Row> lines{{"Configuration", "Operation", "LUT·ms"}};
  if (uses_dsps(rows)) append(lines, {"DSP·ms"});
  if (metered) append(lines, {"Set-up", "Loop", "Inversion and end", "Multipliers busy"});

  for (const auto& row : rows) {
    const sim::Usage& usage = row.usage;
    lines.push_back({row.benchmark.config, row.benchmark.operation, figure(row.lut_ms())});
    if (uses_dsps(rows)) append(lines, {figure(row.dsp_ms())});
    if (!metered) continue;
    append(lines, {share(usage.set_up, usage.cycles()), share(usage.loop, usage.cycles()),
                   share(usage.finish, usage.cycles()), share(usage.busy, usage.available)});
  }
  return synth::markdown_table(lines, 2);
}

synth::Row cells_of(const std::string& line) {
  synth::Row cells;
  if (!line.starts_with('|')) return cells;
  std::istringstream in{line.substr(1)};
  for (std::string cell; std::getline(in, cell, '|');) cells.emplace_back(sim::trim(cell));
  return cells;
}

}  // namespace

int Measurement::wired_ps() const {
  return std::max(synthesis.wired_ps(), partner ? partner->wired_ps() : 0);
}

synth::Area Measurement::area() const {
  const synth::Area& own = synthesis.area;
  const synth::Area other = partner ? partner->area : synth::Area{};
  return {own.luts + other.luts,
          own.ffs + other.ffs,
          own.dsps + other.dsps,
          own.brams + other.brams,
          {}};
}

std::string figure(double value) {
  if (value >= 100 || value == 0) return synth::with_commas(std::llround(value));
  return fmt::format("{:.{}f}", value, 2 - static_cast<int>(std::floor(std::log10(value))));
}

std::string nanoseconds(int ps) { return fmt::format("{:.3f}", ps / 1000.0); }

std::optional<Measurement> rival_of(const Measurement& row, const std::vector<Measurement>& rows) {
  const Rival rival =
      row.benchmark.rival.value_or(Rival{row.benchmark.baseline(), row.benchmark.operation});
  for (Measurement other : rows) {
    if (other.benchmark.config != rival.config || other.benchmark.operation != rival.operation)
      continue;
    if (rival.copies > 1)
      other.benchmark.config = fmt::format("{} × {}", rival.copies, rival.config);
    other.synthesis.area.luts *= rival.copies;
    other.synthesis.area.dsps *= rival.copies;
    return other;
  }
  return {};
}

std::string gain(const std::vector<Measurement>& rows, const Measurement& row,
                 double (Measurement::*cost)() const) {
  const auto rival = rival_of(row, rows);
  if (!rival || (row.*cost)() == 0) return "";
  return fmt::format("{:.2f}", ((*rival).*cost)() / (row.*cost)());
}

std::vector<Measurement> configurations(const std::vector<Measurement>& rows) {
  std::set<std::string> seen;
  std::vector<Measurement> firsts;
  for (const auto& row : rows) {
    if (seen.insert(row.benchmark.config).second) firsts.push_back(row);
  }
  return firsts;
}

std::string table(const std::vector<Measurement>& rows) {
  std::vector<synth::Row> lines{{"Configuration", "Operation", "Mapping", "Cycles"}};
  append(lines, {"Cells, ns", "With wires, ns", "Time, µs", "Gain", "LUTs", "FFs", "DSPs", "RAMB36",
                 "LUT·ms", "Gain"});
  if (uses_dsps(rows)) append(lines, {"DSP·ms", "Gain"});

  for (const auto& row : rows) {
    const synth::Area area = row.area();
    lines.push_back({row.benchmark.config, row.benchmark.operation,
                     synth::describe_mapping(row.synthesis), synth::with_commas(row.cycles)});
    append(lines, {nanoseconds(row.synthesis.delay_ps()), nanoseconds(row.wired_ps()),
                   figure(row.microseconds()), gain(rows, row, &Measurement::microseconds),
                   synth::with_commas(area.luts), synth::with_commas(area.ffs),
                   synth::with_commas(area.dsps), fmt::format("{}", area.brams),
                   figure(row.lut_ms()), gain(rows, row, &Measurement::lut_ms)});
    if (uses_dsps(rows))
      append(lines, {figure(row.dsp_ms()), gain(rows, row, &Measurement::dsp_ms)});
  }
  return synth::markdown_table(lines, 3);
}

std::string diagnosis(const std::vector<Measurement>& rows) {
  return paths_table(rows) + "\n" + costs_table(rows);
}

std::vector<DocumentedCycles> documented_cycles(const std::string& markdown) {
  std::vector<DocumentedCycles> rows;
  std::istringstream in{markdown};
  synth::Row heading;
  for (std::string line; std::getline(in, line);) {
    const auto cells = cells_of(line);
    if (cells.empty() || heading.empty()) {
      heading = cells;
      continue;
    }
    std::map<std::string, std::string> row;
    for (size_t i = 0; i < std::min(cells.size(), heading.size()); ++i) row[heading[i]] = cells[i];
    const bool has_cycles =
        row.contains("Configuration") && row.contains("Operation") && row.contains("Cycles");
    if (!has_cycles || cells[0].starts_with('-')) continue;
    std::erase(row["Cycles"], ',');
    rows.push_back({row["Configuration"], row["Operation"], std::stoull(row["Cycles"])});
  }
  return rows;
}

}  // namespace bench
