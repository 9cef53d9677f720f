#include "synth/bench/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "synth/bench/koblitz_paper.h"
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
  const char* design;
};

constexpr std::array published{
    Published{"ladder-paper-163", "B-163 k·P", 1'079, "[1]: 5,097 LUTs at 293 MHz on Virtex-7"},
    Published{"ladder-fast-163", "B-163 k·P", 321,
              "The fastest rival in [1]: 5,753 slices, 1.50 µs at 214 MHz on Virtex-7"},
    Published{"ladder-paper-571", "B-571 k·P", 3'732, "[1]: 17,839 LUTs at 269 MHz on Virtex-7"},
    Published{"koblitz-paper-163", "K-163 k·P + l·Q", published_jtdfe_cycles,
              "[2], JTDFE, without conversions and checks"},
    Published{"koblitz-paper-tjsf-163", "K-163 k·P + l·Q", published_tjsf_cycles,
              "[2], τJSF, likewise"},
    Published{"montgomery-paper-1024", "RSA-1024 private", 397'700,
              "[3], on 64 words where a real key needs 65: 66 DSPs at 100 MHz on Artix-7"},
    Published{"montgomery-fast-2048", "P-256 k·P", 670'089,
              "OpenTitan's OTBN, with blinding; ours is without"},
    Published{"montgomery-fast-2048", "P-384 k·P", 1'632'638, "OpenTitan's OTBN"},
    Published{"montgomery-fast-2048", "P-256 verify", 420'220, "OpenTitan's OTBN"},
    Published{"montgomery-fast-2048", "X25519 exchange", 114'488, "OpenTitan's OTBN"},
};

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

const Measurement* fastest(const Rows& rows, const std::string& operation) {
  return fastest(rows, operation, [](const Measurement&) { return true; });
}

bool fits(const synth::Area& area, const Part& part) {
  return 100 * area.luts <= 70 * part.luts && area.dsps <= part.dsps && area.brams <= part.brams;
}

}  // namespace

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
                     synth::with_commas(row->synthesis.area.luts),
                     synth::with_commas(row->synthesis.area.dsps),
                     rival ? figure(rival->microseconds() / row->microseconds()) : "",
                     rival ? rival->benchmark.config : ""});
  }
  return synth::markdown_table(lines, 2);
}

std::string choice_table(const Rows& rows) {
  std::vector<synth::Row> lines{{"Operation"}};
  for (const Part& part : parts) lines.back().emplace_back(part.name);
  for (const std::string& operation : headline_operations) {
    if (fastest(rows, operation) == nullptr) continue;
    lines.push_back({operation});
    for (const Part& part : parts) {
      const Measurement* best = fastest(
          rows, operation, [&](const Measurement& row) { return fits(row.synthesis.area, part); });
      lines.back().push_back(best == nullptr ? "none" : best->benchmark.config);
    }
  }
  return synth::markdown_table(lines, 1 + parts.size());
}

std::string two_passes_table(const Rows& rows) {
  std::vector<synth::Row> lines{{"On K-163", "Time, µs", "LUTs", "LUT·ms"}};
  for (const Measurement& row : rows) {
    const std::string& config = row.benchmark.config;
    if (!config.ends_with("-163") || row.benchmark.profile().starts_with("paper")) continue;
    const bool twice = row.benchmark.engine() == "ladder";
    const double time = row.microseconds() * (twice ? 2 : 1);
    const int luts = row.synthesis.area.luts;
    lines.push_back({twice ? config + ", twice" : config, figure(time), synth::with_commas(luts),
                     figure(luts * time / 1000)});
  }
  return synth::markdown_table(lines, 1);
}

std::string published_table(const Rows& rows) {
  std::vector<synth::Row> lines{
      {"Configuration", "Operation", "Published design", "Cycles", "Published cycles"}};
  for (const Published& other : published) {
    const Measurement* row = fastest(rows, other.operation, [&](const Measurement& ours) {
      return ours.benchmark.config == other.config;
    });
    if (row == nullptr) continue;
    lines.push_back({other.config, other.operation, other.design, synth::with_commas(row->cycles),
                     synth::with_commas(other.cycles)});
  }
  return synth::markdown_table(lines, 3);
}

std::string host_table(const Rows& rows, const HostTime& host) {
  std::vector<synth::Row> lines{{"Operation", "Configuration", "Time, µs", "OpenSSL, µs"}};
  for (const Measurement& row : rows) {
    const std::string& operation = row.benchmark.operation;
    if (fastest(rows, operation) != &row) continue;
    if (const auto time = host(operation)) {
      lines.push_back({operation, row.benchmark.config, figure(row.microseconds()), figure(*time)});
    }
  }
  return synth::markdown_table(lines, 2);
}

}  // namespace bench
