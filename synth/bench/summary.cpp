#include "synth/bench/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "synth/pksynth/report.h"

namespace bench {
namespace {

using Rows = std::vector<Measurement>;

const std::array<std::string, 11> headline_operations{
    "P-256 sign",   "P-256 verify",   "P-256 ECDH",       "X25519 exchange",
    "Ed25519 sign", "Ed25519 verify", "RSA-2048 private", "RSA-2048 public",
    "B-163 k·P",    "B-571 k·P",      "K-163 k·P + l·Q"};

struct Part {
  const char* name;
  double luts, dsps, brams;
};

// LUTs, DSP48E1 and RAMB36, as AMD publishes them.
constexpr std::array parts{Part{"XC7A35T", 20'800, 90, 50}, Part{"XC7A100T", 63'400, 240, 135},
                           Part{"XC7A200T", 134'600, 740, 365},
                           Part{"XC7VX690T", 433'200, 3'600, 1'470}};

struct Published {
  const char *config, *operation;
  std::uint64_t cycles;
};

// The Koblitz paper counts only a part of a request, so it has a table of its own.
constexpr std::array published{Published{"ladder-paper-163", "B-163 k·P", 1'079},
                               Published{"ladder-paper-571", "B-571 k·P", 3'732},
                               Published{"montgomery-paper-1024", "RSA-1024 private", 397'700}};

// The quickest of the rows that do `operation` and pass `admits`, or null.
template <class Predicate>
const Measurement* fastest(const Rows& rows, const std::string& operation, Predicate admits) {
  const Measurement* best = nullptr;
  for (const Measurement& row : rows) {
    if (row.benchmark.operation != operation || !admits(row)) continue;
    if (best == nullptr || row.microseconds() < best->microseconds()) best = &row;
  }
  return best;
}

bool is_paper(const Measurement& row) { return row.benchmark.profile().starts_with("paper"); }

const Measurement* choice(const Rows& rows, const std::string& operation, const Part& part) {
  return fastest(rows, operation, [&](const Measurement& row) {
    const synth::Area area = row.area();
    return !is_paper(row) && 100 * area.luts <= 70 * part.luts && area.dsps <= part.dsps &&
           area.brams <= part.brams;
  });
}

bool is_chosen(const Rows& rows, const Measurement& row) {
  const std::string& operation = row.benchmark.operation;
  return is_headline(operation) && std::ranges::any_of(parts, [&](const Part& part) {
           return choice(rows, operation, part) == &row;
         });
}

// To three significant digits.
std::string per_second(double microseconds) {
  const double rate = 1e6 / microseconds;
  const double unit = std::max(1.0, std::pow(10, std::floor(std::log10(rate)) - 2));
  return figure(std::round(rate / unit) * unit);
}

synth::Row with_speed(synth::Row cells, const Measurement& row, std::optional<double> host) {
  cells.insert(cells.end(), {synth::with_commas(row.cycles), figure(row.microseconds()),
                             per_second(row.microseconds()), host ? figure(*host) : "",
                             host ? per_second(*host) : ""});
  return cells;
}

synth::Row with_speed_heading(synth::Row cells) {
  cells.insert(cells.end(),
               {"Cycles", "Time, µs", "Per second", "OpenSSL, µs", "OpenSSL per second"});
  return cells;
}

}  // namespace

bool is_headline(const std::string& operation) {
  return std::ranges::find(headline_operations, operation) != headline_operations.end();
}

std::string headline_table(const Rows& rows, const HostTime& host) {
  std::vector<synth::Row> lines{{"Operation", "Configuration", "Cycles", "Time, µs (estimate)",
                                 "OpenSSL, µs", "LUTs", "DSPs", "Times faster", "Than"}};
  for (const std::string& operation : headline_operations) {
    // A variant, such as "fast-wtnaf", is not what a user gets by default.
    const Measurement* row = fastest(rows, operation, [](const Measurement& other) {
      return other.benchmark.profile().find('-') == std::string::npos;
    });
    if (row == nullptr) continue;
    const auto rival = rival_of(*row, rows);
    const auto software = host(operation);
    lines.push_back({operation, row->benchmark.config, synth::with_commas(row->cycles),
                     figure(row->microseconds()), software ? figure(*software) : "",
                     synth::with_commas(row->area().luts), synth::with_commas(row->area().dsps),
                     rival ? figure(rival->microseconds() / row->microseconds()) : "",
                     rival ? rival->benchmark.config : ""});
  }
  return synth::markdown_table(lines, 2);
}

std::string parts_table(const Rows& rows, const HostTime& host) {
  std::vector<synth::Row> lines{with_speed_heading({"Operation", "FPGA", "Configuration"})};
  for (const std::string& operation : headline_operations) {
    const Measurement* last = nullptr;
    for (const Part& part : parts) {
      const Measurement* row = choice(rows, operation, part);
      if (row == nullptr) continue;
      if (row == last) {
        lines.back().at(1) += std::string{", "} + part.name;
      } else {
        lines.push_back(with_speed({operation, part.name, row->benchmark.config}, *row,
                                   last == nullptr ? host(operation) : std::nullopt));
      }
      last = row;
    }
  }
  return synth::markdown_table(lines, 3);
}

std::string others_table(const Rows& rows, const HostTime& host) {
  std::vector<const Measurement*> others;
  for (const Measurement& row : rows) {
    if (!is_paper(row) && !is_chosen(rows, row)) others.push_back(&row);
  }
  std::ranges::stable_sort(others, {},
                           [](const Measurement* row) { return row->benchmark.operation; });

  std::vector<synth::Row> lines{with_speed_heading({"Operation", "Configuration"})};
  for (const Measurement* row : others) {
    const std::string& operation = row->benchmark.operation;
    const bool is_new = !is_headline(operation) && lines.back().front() != operation;
    lines.push_back(with_speed({operation, row->benchmark.config}, *row,
                               is_new ? host(operation) : std::nullopt));
  }
  return synth::markdown_table(lines, 2);
}

std::string papers_table(const Rows& rows) {
  std::vector<synth::Row> lines{
      {"Configuration", "Operation", "Cycles", "Published cycles", "Time, µs"}};
  for (const Measurement& row : rows) {
    if (!is_paper(row)) continue;
    const auto* theirs = std::ranges::find_if(published, [&](const Published& one) {
      return one.config == row.benchmark.config && one.operation == row.benchmark.operation;
    });
    lines.push_back({row.benchmark.config, row.benchmark.operation, synth::with_commas(row.cycles),
                     theirs == published.end() ? "" : synth::with_commas(theirs->cycles),
                     figure(row.microseconds())});
  }
  return synth::markdown_table(lines, 2);
}

std::string area_table(const Rows& rows) {
  std::vector<synth::Row> lines{
      {"Configuration", "With wires, ns", "MHz", "LUTs", "FFs", "DSPs", "RAMB36"}};
  for (const Measurement& row : configurations(rows)) {
    const synth::Area& area = row.synthesis.area;
    const int ps = row.synthesis.wired_ps();
    lines.push_back({row.benchmark.config, nanoseconds(ps), figure(1e6 / ps),
                     synth::with_commas(area.luts), synth::with_commas(area.ffs),
                     synth::with_commas(area.dsps), fmt::format("{}", area.brams)});
  }
  return synth::markdown_table(lines, 1);
}

std::string gains_table(const Rows& rows) {
  std::vector<synth::Row> lines{
      {"Configuration", "Operation", "Against", "Time", "LUTs × time", "DSPs × time"}};
  for (const Measurement& row : rows) {
    const auto rival = rival_of(row, rows);
    if (!rival || is_paper(row)) continue;
    lines.push_back({row.benchmark.config, row.benchmark.operation, rival->benchmark.config,
                     gain(rows, row, &Measurement::microseconds),
                     gain(rows, row, &Measurement::lut_ms), gain(rows, row, &Measurement::dsp_ms)});
  }
  return synth::markdown_table(lines, 3);
}

}  // namespace bench
