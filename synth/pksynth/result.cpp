#include "synth/pksynth/result.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "sim/base/files.h"
#include "sim/base/output_file.h"

namespace synth {
namespace {

using Json = nlohmann::ordered_json;

Json paths_to_json(const std::vector<Path>& paths) {
  auto json = Json::array();
  for (const auto& path : paths) {
    auto steps = Json::array();
    for (const auto& step : path.steps) {
      steps.push_back({{"ps", step.ps}, {"cell", step.cell}, {"net", step.net}});
    }
    json.push_back({{"ps", path.ps}, {"from", path.from}, {"to", path.to}, {"steps", steps}});
  }
  return json;
}

std::vector<Path> paths_from_json(const Json& json) {
  std::vector<Path> paths;
  for (const auto& path : json) {
    paths.push_back({path.at("ps"), path.at("from"), path.at("to"), {}});
    for (const auto& step : path.at("steps")) {
      paths.back().steps.push_back({step.at("ps"), step.at("cell"), step.at("net")});
    }
  }
  return paths;
}

Result result_from_json(const Json& json) {
  Result result;
  result.config = {json.at("name"), json.at("top"), json.at("parameters"), json.at("mapping")};
  result.yosys = json.at("yosys");
  result.abc9 = json.at("abc9");
  result.area = {json.at("luts"), json.at("ffs"), json.at("dsps"), json.at("brams"),
                 json.at("cells")};
  result.timing.paths = paths_from_json(json.at("paths"));
  result.timing.wired_paths = paths_from_json(json.at("wired_paths"));
  result.timing.max_fanout = json.at("max_fanout");
  result.timing.max_fanout_net = json.at("max_fanout_net");
  json.at("recipe").get_to(result.recipe);
  json.at("sources").get_to(result.sources);
  if (json.at("delay_ps") != result.delay_ps() || json.at("wired_ps") != result.wired_ps()) {
    throw std::runtime_error("delay_ps or wired_ps is not the length of its first path");
  }
  return result;
}

}  // namespace

void write_result(const std::filesystem::path& file, const Result& result) {
  const double brams = result.area.brams;
  const Json json{{"name", result.config.name},
                  {"luts", result.area.luts},
                  {"ffs", result.area.ffs},
                  {"dsps", result.area.dsps},
                  {"brams", brams == std::floor(brams) ? Json(std::lround(brams)) : Json(brams)},
                  {"delay_ps", result.delay_ps()},
                  {"wired_ps", result.wired_ps()},
                  {"wired_from", result.wired_path().from},
                  {"wired_to", result.wired_path().to},
                  {"path_from", result.critical_path().from},
                  {"path_to", result.critical_path().to},
                  {"max_fanout", result.timing.max_fanout},
                  {"max_fanout_net", result.timing.max_fanout_net},
                  {"top", result.config.top},
                  {"parameters", result.config.parameters},
                  {"mapping", result.config.mapping},
                  {"yosys", result.yosys},
                  {"abc9", result.abc9},
                  {"cells", result.area.cells},
                  {"recipe", result.recipe},
                  {"sources", result.sources},
                  {"paths", paths_to_json(result.timing.paths)},
                  {"wired_paths", paths_to_json(result.timing.wired_paths)}};
  sim::write_file(file, json.dump(2) + "\n");
}

Result read_result(const std::filesystem::path& file) {
  const auto text = sim::read_file(file);
  try {
    return result_from_json(Json::parse(text));
  } catch (const std::exception& error) {
    throw std::runtime_error(
        fmt::format("{} is no synthesis result: {}", file.string(), error.what()));
  }
}

}  // namespace synth
