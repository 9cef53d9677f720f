#include "synth/pksynth/report.h"

#include <fmt/format.h>

#include <algorithm>

namespace synth {
namespace {

// In characters, not in bytes of UTF-8.
std::size_t width_of(const std::string& text) {
  return static_cast<std::size_t>(std::count_if(
      text.begin(), text.end(), [](unsigned char c) { return (c & 0xC0U) != 0x80U; }));
}

// A line for each path, and the steps of the first `in_full`.
std::string describe(const std::vector<Path>& paths, std::size_t in_full) {
  std::string text;
  std::size_t index = 0;
  for (const auto& path : paths) {
    if (index <= in_full) text += '\n';
    text += fmt::format("{:5} ps from {} to {}\n", path.ps, readable_net(path.from),
                        readable_net(path.to));
    if (index++ >= in_full) continue;
    int before = 0;
    for (const auto& step : path.steps) {
      text += fmt::format("  {:6} {:+6}  {:34} {}\n", step.ps, step.ps - before, step.cell,
                          readable_net(step.net));
      before = step.ps;
    }
  }
  return text;
}

}  // namespace

std::string readable_net(std::string name) {
  if (name.find('$') == std::string::npos) return name;
  constexpr std::string_view flattened = "$flatten";
  if (name.starts_with(flattened)) name.erase(0, flattened.size());
  std::erase(name, '\\');
  const auto scope_end = name.rfind('.', name.find('$'));
  return scope_end == std::string::npos ? "-" : name.substr(0, scope_end) + ".-";
}

std::string markdown_table(const std::vector<Row>& rows, std::size_t text_columns) {
  std::vector<std::size_t> widths(rows.at(0).size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths.at(i) = std::max(widths.at(i), width_of(row[i]));
    }
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - width_of(row[i]), ' ');
      text += fmt::format("| {} ", i < text_columns ? row[i] + padding : padding + row[i]);
    }
    text += "|\n";
    if (&row != &rows.front()) continue;
    for (std::size_t i = 0; i < widths.size(); ++i) {
      text += "|" + std::string(widths[i] + 1, '-') + (i < text_columns ? "-" : ":");
    }
    text += "|\n";
  }
  return text;
}

std::string describe_mapping(const Result& result) {
  return result.config.mapping + (result.abc9 ? "" : ", no abc9");
}

std::string summary_table(const std::vector<Result>& results) {
  std::vector<Row> rows{{"Configuration", "Tool", "Mapping", "LUTs", "FFs", "DSPs", "RAMB36",
                         "Delay, ps", "With wires, ps (estimate)"}};
  for (const auto& result : results) {
    const auto& area = result.area;
    rows.push_back({result.config.name, result.yosys, describe_mapping(result),
                    with_commas(area.luts), with_commas(area.ffs), with_commas(area.dsps),
                    fmt::format("{}", area.brams), with_commas(result.delay_ps()),
                    with_commas(result.wired_ps())});
  }
  return markdown_table(rows, 3);
}

std::string details(const Result& result, std::size_t paths) {
  std::string text = "Cells:";
  for (const auto& [type, count] : result.area.cells) text += fmt::format(" {} {},", count, type);
  text.back() = '\n';
  text += fmt::format("Largest fan-out: {}, of {}\n", result.timing.max_fanout,
                      readable_net(result.timing.max_fanout_net));
  return text + "\nThrough cells alone:\n" + describe(result.timing.paths, paths) +
         "\nWith wires, estimated:\n" + describe(result.timing.wired_paths, paths);
}

}  // namespace synth
