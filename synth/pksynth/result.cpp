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

Json path_to_json(const Path& path) {
  auto steps = Json::array();
  for (const auto& step : path.steps) {
    steps.push_back({{"ps", step.ps}, {"cell", step.cell}, {"net", step.net}});
  }
  return {{"ps", path.ps}, {"from", path.from}, {"to", path.to}, {"steps", steps}};
}

Path path_from_json(const Json& json) {
  Path path{json.at("ps"), json.at("from"), json.at("to"), {}};
  for (const auto& step : json.at("steps")) {
    path.steps.push_back({step.at("ps"), step.at("cell"), step.at("net")});
  }
  return path;
}

Result result_from_json(const Json& json) {
  Result result;
  result.config = {json.at("name"), json.at("top"), json.at("parameters"), json.at("mapping")};
  result.yosys = json.at("yosys");
  result.abc9 = json.at("abc9");
  result.area = {json.at("luts"), json.at("ffs"), json.at("dsps"), json.at("brams"),
                 json.at("cells")};
  for (const auto& path : json.at("paths")) result.timing.paths.push_back(path_from_json(path));
  result.timing.max_fanout = json.at("max_fanout");
  result.timing.max_fanout_net = json.at("max_fanout_net");
  json.at("recipe").get_to(result.recipe);
  json.at("sources").get_to(result.sources);
  if (json.at("delay_ps") != result.delay_ps()) {
    throw std::runtime_error("delay_ps is not the length of the first path");
  }
  return result;
}

}  // namespace

void write_result(const std::filesystem::path& file, const Result& result) {
  auto paths = Json::array();
  for (const auto& path : result.timing.paths) paths.push_back(path_to_json(path));
  const double brams = result.area.brams;
  const Json json{{"name", result.config.name},
                  {"luts", result.area.luts},
                  {"ffs", result.area.ffs},
                  {"dsps", result.area.dsps},
                  {"brams", brams == std::floor(brams) ? Json(std::lround(brams)) : Json(brams)},
                  {"delay_ps", result.delay_ps()},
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
                  {"paths", paths}};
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
