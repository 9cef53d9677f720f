// pkbench, the program behind `make bench`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <map>
#include <set>

#include "golden/binary_curve.h"
#include "sim/base/output_file.h"
#include "synth/bench/calls.h"
#include "synth/bench/driver_cost.h"
#include "synth/bench/koblitz_paper.h"
#include "synth/bench/manual.h"
#include "synth/bench/openssl_time.h"
#include "synth/bench/plot.h"
#include "synth/bench/routed.h"
#include "synth/bench/summary.h"
#include "synth/pksynth/report.h"

namespace {

struct Options {
  std::vector<std::string> engines;
  std::vector<std::string> configs;
  std::string simulator = "Verilator";
  bool list = false;
  bool routed = false;
  bool publish_routed = false;
};

bool admits(const std::vector<std::string>& filter, const std::string& name) {
  return filter.empty() || std::find(filter.begin(), filter.end(), name) != filter.end();
}

std::vector<bench::Benchmark> select(const Options& options) {
  std::vector<bench::Benchmark> selected;
  std::set<std::string> known;
  for (const auto& benchmark : bench::benchmarks()) {
    known.insert({benchmark.engine(), benchmark.config});
    if (admits(options.engines, benchmark.engine()) && admits(options.configs, benchmark.config)) {
      selected.push_back(benchmark);
    }
  }
  for (const auto* names : {&options.engines, &options.configs}) {
    for (const auto& name : *names) {
      if (known.contains(name)) continue;
      throw std::runtime_error(
          fmt::format("no benchmark of {}; there are: {}", name, fmt::join(known, " ")));
    }
  }
  if (selected.empty()) throw std::runtime_error("no benchmark is selected");
  return selected;
}

using Rows = std::vector<bench::Measurement>;

synth::Result result_of(const std::string& config) {
  return synth::read_result("build/synth/" + config + ".json");
}

Rows measure(const std::vector<bench::Benchmark>& selected) {
  Rows rows;
  for (const auto& benchmark : selected) {
    bench::Measurement row{benchmark, 0, result_of(benchmark.config)};
    if (!benchmark.partner.empty()) row.partner = result_of(benchmark.partner);
    row.usage = sim::meter([&] { row.cycles = benchmark.cycles(); });
    rows.push_back(std::move(row));
  }
  return rows;
}

void publish(const std::string& section, const std::string& contents) {
  fmt::print("wrote the section {} of {}\n", section,
             bench::publish(section, contents, ".").lexically_normal().string());
}

std::string tools_of(const Rows& rows, const Options& options) {
  std::set<std::string> tools{options.simulator};
  for (const auto& row : rows) tools.insert(row.synthesis.yosys);
  return fmt::format("{}", fmt::join(tools, " and "));
}

void publish_plot(const Rows& all) {
  Rows prime, binary;
  for (const auto& row : all) {
    const std::string engine = row.benchmark.engine();
    if (engine == "ladder" || engine == "koblitz") {
      binary.push_back(row);
    } else if (bench::is_headline(row.benchmark.operation)) {
      prime.push_back(row);
    }
  }
  sim::write_file("docs/plots/frontier.svg", bench::plot({prime, binary}, "build/bench"));
}

void publish_koblitz_paper(const Rows& rows, const Options& options) {
  constexpr unsigned requests = 1000;
  const auto sample = [](sim::Recoding recoding) {
    return sample_koblitz(golden::binary_curve("K-163"), sim::Profile::paper, recoding, requests);
  };
  publish(
      "koblitz-paper",
      fmt::format(
          "{}\nMeasured by `make bench ENGINE=koblitz` with {} and {}, over {} random requests\n"
          "for each build. Each result is checked against OpenSSL, or golden/ where that lacks "
          "K-163.\n",
          bench::koblitz_paper_table(sample(sim::Recoding::tjsf), sample(sim::Recoding::jtdfe),
                                     rows),
          options.simulator, rows.front().synthesis.yosys, synth::with_commas(requests)));
}

void publish_driver(const Options& options) {
  publish(
      "driver",
      fmt::format("A master that never waits adds **{}** cycles to a P-256 signature: the bus's "
                  "transfers, and the moves between slots\n"
                  "(measured by `make bench` with {}).\n",
                  synth::with_commas(bench::signature_overhead()), options.simulator));
}

void report(const Rows& all, const Options& options) {
  std::map<std::string, Rows> engines;
  for (const auto& row : all) engines[row.benchmark.engine()].push_back(row);
  for (const auto& engine : engines) {
    fmt::print("{}\n{}\n", bench::table(engine.second), bench::diagnosis(engine.second));
  }

  // The manual takes whole tables only.
  if (!options.configs.empty()) return;
  for (const auto& engine : engines) {
    publish(engine.first, fmt::format("{}\nMeasured by `make bench ENGINE={}` with {}.\n",
                                      bench::diagnosis(engine.second), engine.first,
                                      tools_of(engine.second, options)));
  }
  if (engines.contains("koblitz")) publish_koblitz_paper(engines.at("koblitz"), options);
  if (!options.engines.empty()) return;
  publish_driver(options);
  publish("calls", fmt::format("{}\nMeasured by `make bench` with {}.\n", bench::calls_table(),
                               options.simulator));
  publish("headline", bench::headline_table(all, bench::openssl_microseconds));
  publish("parts", fmt::format("{}\nMeasured in one run of `make bench`, with {}, and {}.\n",
                               bench::parts_table(all, bench::openssl_microseconds),
                               tools_of(all, options), bench::openssl_host()));
  publish("others", bench::others_table(all, bench::openssl_microseconds));
  publish("area", bench::area_table(all));
  publish("papers", bench::papers_table(all));
  publish("gains", bench::gains_table(all));
  publish_plot(all);
}

int run(int argc, char** argv) {
  Options options;
  CLI::App app{"Joins simulated cycles with the results in build/synth, and rewrites docs/"};
  app.add_option("--engine", options.engines, "These engines only");
  app.add_option("--config", options.configs, "These configurations only; leaves docs/ alone");
  app.add_option("--simulator", options.simulator, "The simulator and its version");
  app.add_flag("--list", options.list, "Print the configurations that are needed, and stop");
  app.add_flag("--routed", options.routed, "Print the results in build/route instead");
  app.add_flag("--publish-routed", options.publish_routed, "Put those into the manual too");
  CLI11_PARSE(app, argc, argv);

  const auto selected = select(options);
  if (options.list) {
    std::set<std::string> configs;
    for (const auto& benchmark : selected) configs.insert({benchmark.config, benchmark.partner});
    configs.erase("");
    fmt::print("{}\n", fmt::join(configs, " "));
  } else if (options.routed) {
    const std::string table = bench::routed_table(selected, "build/route");
    fmt::print("{}", table);
    if (options.publish_routed) publish("routed", table);
  } else {
    report(measure(selected), options);
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const std::exception& error) {
    std::fflush(stdout);
    std::fprintf(stderr, "pkbench: %s\n", error.what());
    return 1;
  }
}
