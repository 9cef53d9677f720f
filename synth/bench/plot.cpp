#include "synth/bench/plot.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <stdexcept>

#include "sim/base/files.h"
#include "sim/base/output_file.h"
#include "sim/base/process.h"

namespace bench {
namespace {

// A profile has the same mark in every panel, and so have its variants.
const std::map<std::string, int> marks{{"curves", 13}, {"fast", 7}, {"lean", 9}, {"paper", 4}};

constexpr std::array colours{"#d55e00", "#0072b2", "#009e73", "#cc79a7",
                             "#e69f00", "#56b4e9", "#000000", "#882255"};

std::string family_of(const Measurement& row) {
  const std::string profile = row.benchmark.profile();
  return profile.substr(0, profile.find('-'));
}

// A logarithmic axis with room for labels, and ticks at 1, 2 and 5 times each power of ten.
std::string axis(char name, const std::vector<double>& values, double margin) {
  const double low = *std::min_element(values.begin(), values.end()) / margin;
  const double high = *std::max_element(values.begin(), values.end()) * margin;
  std::vector<std::string> ticks;
  for (std::uint64_t thousandths = 1; static_cast<double>(thousandths) < high * 1000;
       thousandths *= 10) {
    for (const int step : {1, 2, 5}) {
      ticks.push_back(fmt::format("'{0}' {0}", static_cast<double>(step * thousandths) / 1000));
    }
  }
  return fmt::format("set {0}range [{1}:{2}]\nset {0}tics ({3})\n", name, low, high,
                     fmt::join(ticks, ", "));
}

std::string panel(std::vector<Measurement> rows) {
  std::ranges::sort(rows, {}, [](const Measurement& row) { return row.area().luts; });
  std::map<std::string, std::string> lines, points;  // by operation
  std::set<std::string> families;
  std::vector<double> areas, times;
  for (const auto& row : rows) {
    areas.push_back(row.area().luts);
    times.push_back(row.microseconds());
    const std::string point =
        fmt::format("{} {} {}\n", areas.back(), times.back(), marks.at(family_of(row)));
    points[row.benchmark.operation] += point;
    if (family_of(row) != "paper") lines[row.benchmark.operation] += point;
    families.insert(family_of(row));
  }

  std::string data;
  std::vector<std::string> series;
  for (const auto& [operation, marked] : points) {
    const char* colour = colours.at(series.size() / 2 % colours.size());
    series.push_back(
        fmt::format("'-' using 1:2 with lines lw 1.5 lc rgb '{}' title '{}'", colour, operation));
    series.push_back(fmt::format("'-' with points pt variable lc rgb '{}' notitle", colour));
    data += lines[operation] + "e\n" + marked + "e\n";
  }
  for (const std::string& family : families) {
    series.push_back(fmt::format("keyentry with points pt {} lc rgb '#666666' title '{}'",
                                 marks.at(family), family));
  }
  return fmt::format("{}{}plot {}\n{}", axis('x', areas, 1.3), axis('y', times, 1.4),
                     fmt::join(series, ", "), data);
}

}  // namespace

std::string plot(const std::vector<std::vector<Measurement>>& panels,
                 const std::filesystem::path& scratch) {
  std::string script = fmt::format(
      "set encoding utf8\n"
      "set terminal svg size 820,{} font 'sans-serif,12' noenhanced background 'white'\n"
      "set output 'plot.svg'\n"
      "set logscale xy\n"
      "set grid lc rgb '#cccccc'\n"
      "set key outside right top reverse Left\n"
      "set xlabel 'LUTs'\n"
      "set ylabel 'Cycles × delay with wires (estimate), µs'\n"
      "set multiplot layout {},1\n",
      420 * panels.size(), panels.size());
  for (const auto& rows : panels) script += panel(rows);
  sim::write_file(scratch / "plot.gp", script + "unset multiplot\n");

  const auto exit = sim::run_program({"gnuplot", "plot.gp"}, scratch);
  if (exit.exit_code != 0) throw std::runtime_error("gnuplot failed: " + exit.err);
  return sim::read_file(scratch / "plot.svg");
}

}  // namespace bench
