#include "synth/bench/plot.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "sim/base/files.h"
#include "sim/base/output_file.h"
#include "sim/base/process.h"

namespace bench {
namespace {

// A profile looks the same in every plot, and can be told apart without its colour.
std::string style_of(const std::string& profile) {
  static const std::map<std::string, std::string> styles{{"paper", "pt 5 lc rgb '#666666'"},
                                                         {"fast", "pt 7 lc rgb '#d55e00'"},
                                                         {"lean", "pt 9 lc rgb '#0072b2'"}};
  return styles.contains(profile) ? styles.at(profile) : "pt 13 lc rgb '#009e73'";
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

std::string panel(const std::vector<Measurement>& rows, const std::string& resource,
                  int synth::Area::*amount) {
  std::map<std::string, std::string> points;  // by profile
  std::vector<double> areas;
  std::vector<double> times;
  for (const auto& row : rows) {
    if (row.synthesis.area.*amount == 0) continue;
    areas.push_back(row.synthesis.area.*amount);
    times.push_back(row.microseconds());
    points[row.benchmark.profile()] +=
        fmt::format("{} {} \"{}\"\n", areas.back(), times.back(), row.benchmark.operation);
  }
  if (points.empty()) return "";

  std::string data;
  std::vector<std::string> series;
  for (const auto& [profile, lines] : points) {
    series.push_back(fmt::format("'-' with points {} title '{}'", style_of(profile), profile));
    series.push_back(fmt::format("'-' using 1:2:3 with labels offset 0,{} font ',10' notitle",
                                 profile == "paper" ? -0.9 : 0.8));
    data += fmt::format("{0}e\n{0}e\n", lines);
  }
  return fmt::format("set xlabel '{}'\n{}{}plot {}\n{}", resource, axis('x', areas, 2),
                     axis('y', times, 1.6), fmt::join(series, ", "), data);
}

}  // namespace

std::string plot(const std::vector<Measurement>& rows, const std::filesystem::path& scratch) {
  const auto name = rows.at(0).benchmark.engine();
  const int panels = uses_dsps(rows) ? 2 : 1;
  sim::write_file(
      scratch / (name + ".gp"),
      fmt::format(
          "set encoding utf8\n"
          "set terminal svg size 720,{} font 'sans-serif,12' noenhanced background 'white'\n"
          "set output '{}.svg'\n"
          "set logscale xy\n"
          "set grid lc rgb '#cccccc'\n"
          "set key above\n"
          "set ylabel 'Cycles × delay with wires (estimate), µs'\n"
          "set multiplot layout {},1\n"
          "{}{}"
          "unset multiplot\n",
          440 * panels, name, panels, panel(rows, "LUTs", &synth::Area::luts),
          panel(rows, "DSP48E1", &synth::Area::dsps)));
  const auto exit = sim::run_program({"gnuplot", name + ".gp"}, scratch);
  if (exit.exit_code != 0) throw std::runtime_error("gnuplot failed: " + exit.err);
  return sim::read_file(scratch / (name + ".svg"));
}

}  // namespace bench
