// pksynth: the area and logic delay of a Verilog module on a Xilinx 7-series FPGA.
#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "synth/pksynth/flow.h"
#include "synth/pksynth/report.h"

namespace {

struct Options {
  std::string top;
  std::string name;
  std::string mapping = "flat";
  std::vector<std::string> parameters;
  std::vector<std::filesystem::path> files;
  std::size_t paths = 1;
  bool quiet = false;
  bool stage_only = false;
  synth::Flow flow;
};

void print(const std::vector<synth::Result>& results, std::size_t paths) {
  fmt::print("{}", synth::summary_table(results));
  if (results.size() == 1) fmt::print("\n{}", synth::details(results.front(), paths));
}

int run(int argc, char** argv) {
  Options options;
  CLI::App app{"The area and logic delay of a Verilog module on a Xilinx 7-series FPGA"};
  app.require_subcommand(1);

  auto* measure = app.add_subcommand("measure", "Synthesize a module, with its ports registered");
  measure->add_option("sources", options.files, "Verilog files, and folders of them")->required();
  measure->add_option("--top", options.top, "The module")->required();
  measure->add_option("-P,--param", options.parameters, "NAME=VALUE")->allow_extra_args(false);
  measure->add_option("--mapping", options.mapping, "flat (the default) or hier");
  measure->add_option("--name", options.name, "The name of the result; by default the module's");
  measure->add_option("--out", options.flow.out, "The folder for NAME.json and the logs");
  measure->add_option("--cache", options.flow.cache, "A folder of results to share");
  measure->add_option("--yosys", options.flow.yosys, "The Yosys program");
  measure->add_flag("--quiet", options.quiet, "Print no result");
  measure->add_flag("--stage", options.stage_only, "Only gather the Verilog, for another flow");

  auto* show = app.add_subcommand("show", "Print results; of a single one, its paths too");
  show->add_option("results", options.files, "NAME.json files")->required();

  for (auto* command : {measure, show}) {
    command->add_option("--paths", options.paths, "How many paths to print cell by cell");
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  std::vector<synth::Result> results;
  if (measure->parsed()) {
    const auto config = synth::make_config(options.name.empty() ? options.top : options.name,
                                           options.top, options.parameters, options.mapping);
    if (options.stage_only) {
      synth::stage(config, synth::Sources{options.files}, options.flow);
      return 0;
    }
    results.push_back(synth::measure(config, synth::Sources{options.files}, options.flow));
  } else {
    for (const auto& file : options.files) results.push_back(synth::read_result(file));
  }
  if (!options.quiet) print(results, options.paths);
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "pksynth: %s\n", error.what());
    return 1;
  }
}
