#include "synth/pksynth/flow.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "sim/base/output_file.h"
#include "synth/pksynth/yosys.h"

namespace synth {
namespace {

namespace fs = std::filesystem;

// Raise this with any change to the scripts or the analysis that can change a result.
constexpr int method_revision = 2;

std::string recipe_of(const Config& config, const std::string& yosys_version) {
  return digest(fmt::format("{}\n{}\n{}\n{}", method_revision, yosys_version,
                            synth_command(config.mapping == "flat"), probe_verilog(config)));
}

std::optional<Result> read_if_current(const fs::path& file, const std::string& recipe,
                                      const Sources& sources) {
  Result result;
  try {
    result = read_result(file);
  } catch (const std::runtime_error&) {
    return std::nullopt;  // missing or damaged, so it is made again
  }
  const auto unchanged = [&](const auto& source) {
    return sources.has(source.first) && digest(sources.at(source.first).code) == source.second;
  };
  if (result.recipe != recipe ||
      !std::all_of(result.sources.begin(), result.sources.end(), unchanged)) {
    return std::nullopt;
  }
  return result;
}

// The cache is CACHE/RECIPE/SOURCES.json: which files count is known only from a result.
std::optional<Result> find_in_cache(const fs::path& cache, const std::string& recipe,
                                    const Sources& sources) {
  if (cache.empty() || !fs::is_directory(cache / recipe)) return std::nullopt;
  for (const auto& entry : fs::directory_iterator{cache / recipe}) {
    if (auto result = read_if_current(entry.path(), recipe, sources)) return result;
  }
  return std::nullopt;
}

void add_to_cache(const fs::path& cache, const Result& result) {
  std::string digests;
  for (const auto& source : result.sources) digests += source.first + source.second;
  const auto file = cache / result.recipe / (digest(digests) + ".json");
  if (!cache.empty() && !fs::exists(file)) write_result(file, result);
}

struct Staged {
  std::vector<std::string> files;  // within the folder
  std::map<std::string, std::string> digests;
};

Staged stage_files(const Config& config, const Sources& sources, const Yosys& yosys,
                   const fs::path& folder) {
  // The first pass reads the files where they are, so that an error names its true line.
  std::vector<std::string> candidates{"pk_probe.v"};
  for (const auto& name : sources.reachable_from(config.top)) {
    candidates.push_back(sources.at(name).path);
  }
  sim::write_file(folder / "pk_probe.v", probe_verilog(config));
  const auto modules = yosys.elaborate(candidates, "pk_probe");
  const auto& top = modules.at(modules.at("pk_probe").cells.at(0).type);

  // Yosys's results vary with paths, line numbers and whatever else it has read. The second
  // pass therefore reads stripped copies of just the files in use.
  Staged staged{{"pk_registered.v"}, {}};
  sim::write_file(folder / staged.files.front(), wrapper_verilog(config, top));
  for (const auto& module : modules) {
    const std::string name = fs::path{module.second.source}.filename();
    if (sources.has(name)) staged.digests[name] = digest(sources.at(name).code);
  }
  for (const auto& source : staged.digests) {
    staged.files.push_back("rtl/" + source.first);
    sim::write_file(folder / staged.files.back(), sources.at(source.first).code);
  }
  return staged;
}

Result synthesize(const Config& config, const Sources& sources, const Yosys& yosys,
                  const fs::path& folder) {
  const Staged staged = stage_files(config, sources, yosys, folder);
  const auto mapped = yosys.map(staged.files, "pk_registered", config.mapping == "flat");

  Result result;
  result.sources = staged.digests;
  CellLibrary library{yosys.cell_library()};
  result.abc9 = mapped.abc9;
  result.timing = analyze_timing(mapped.netlist, library);
  result.area = count_area(mapped.netlist);
  return result;
}

}  // namespace

void stage(const Config& config, const Sources& sources, const Flow& flow) {
  const auto folder = flow.out / config.name;
  fs::remove_all(folder / "rtl");
  stage_files(config, sources, Yosys{flow.yosys, folder}, folder);
}

Result measure(const Config& config, const Sources& sources, const Flow& flow) {
  const auto file = flow.out / (config.name + ".json");
  const auto folder = flow.out / config.name;
  const Yosys yosys{flow.yosys, folder};
  const auto version = yosys.version();
  const auto recipe = recipe_of(config, version);

  auto result = read_if_current(file, recipe, sources);
  if (!result) result = find_in_cache(flow.cache, recipe, sources);
  if (!result) {
    fmt::print(stderr, "synthesizing {} with {}; log in {}\n", config.name, version,
               (folder / "map.log").string());
    fs::remove(file);
    result = synthesize(config, sources, yosys, folder);
  }
  result->config = config;
  result->yosys = version;
  result->recipe = recipe;
  write_result(file, *result);
  add_to_cache(flow.cache, *result);
  return *result;
}

}  // namespace synth
