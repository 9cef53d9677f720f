#include "synth/pksynth/netlist.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <tuple>

namespace synth {
namespace {

using Json = nlohmann::json;

std::vector<Net> to_nets(const Json& bits) {
  std::vector<Net> nets;
  nets.reserve(bits.size());
  for (const auto& bit : bits) nets.push_back(bit.is_number() ? bit.get<Net>() : no_net);
  return nets;
}

void add_port(Module& module, const std::string& name, const Json& json) {
  const auto direction = json.at("direction").get<std::string>();
  Port port{name, to_nets(json.at("bits"))};
  if (direction == "input") {
    module.inputs.push_back(std::move(port));
  } else {
    (direction == "output" ? module.outputs : module.inouts).push_back(std::move(port));
  }
}

void add_cell(Module& module, const std::string& name, const Json& json) {
  Cell cell{name, json.at("type").get<std::string>(), {}, {}};
  if (cell.type == "$scopeinfo") return;  // the note that `flatten` leaves of an instance
  cell.ports.reserve(json.at("connections").size());
  for (const auto& port : json.at("connections").items()) {
    cell.ports.push_back({port.key(), to_nets(port.value())});
  }
  for (const auto& parameter : json.at("parameters").items()) {
    if (parameter.key().starts_with("INIT")) continue;
    cell.parameters.emplace(parameter.key(), parameter.value().get<std::string>());
  }
  module.cells.push_back(std::move(cell));
}

// Lower is better: the designer's names before Yosys's, then used ones, then registers,
// then the outer scope.
auto obscurity(std::string_view name) {
  return std::tuple{name.empty(),
                    name.find('$') != std::string_view::npos,
                    name.find("unused") != std::string_view::npos,
                    !name.substr(0, name.find('[', name.rfind('.') + 1)).ends_with("_q"),
                    std::count(name.begin(), name.end(), '.'),
                    name.size()};
}

void add_wire(Module& module, const std::string& wire, const Json& json) {
  const auto nets = to_nets(json.at("bits"));
  const int width = static_cast<int>(nets.size());
  const int offset = json.value("offset", 0);
  const bool ascending = json.value("upto", 0) != 0;
  for (int i = 0; i < width; ++i) {
    if (nets[i] == no_net) continue;
    if (nets[i] >= std::ssize(module.net_names)) module.net_names.resize(nets[i] + 1);
    const int index = offset + (ascending ? width - 1 - i : i);
    auto name = width == 1 ? wire : fmt::format("{}[{}]", wire, index);
    auto& best = module.net_names[nets[i]];
    if (obscurity(name) < obscurity(best)) best = std::move(name);
  }
}

}  // namespace

const std::vector<Net>& Cell::nets(std::string_view port) const {
  static const std::vector<Net> none;
  const auto found =
      std::find_if(ports.begin(), ports.end(), [&](const Port& p) { return p.name == port; });
  return found == ports.end() ? none : found->nets;
}

int Cell::number(std::string_view parameter, int otherwise) const {
  const auto found = parameters.find(parameter);
  return found == parameters.end() ? otherwise : std::stoi(found->second, nullptr, 2);
}

std::string Cell::text(std::string_view parameter, std::string_view otherwise) const {
  const auto found = parameters.find(parameter);
  return found == parameters.end() ? std::string{otherwise} : found->second;
}

Design read_design(const std::filesystem::path& json_file) {
  std::ifstream in{json_file};
  if (!in) throw std::runtime_error(fmt::format("cannot read {}", json_file.string()));

  // The file nests as "modules" / MODULE / SECTION / ITEM; keys[depth] is the key at each level.
  constexpr int module_depth = 2;
  constexpr int section_depth = 3;
  constexpr int item_depth = 4;
  std::array<std::string, item_depth + 1> keys;
  Design design;
  const auto take = [&](int depth, Json::parse_event_t event, Json& json) {
    if (depth > item_depth) return true;
    if (event == Json::parse_event_t::key) keys.at(depth) = json.get<std::string>();
    if (event != Json::parse_event_t::object_end || depth < section_depth) return true;

    auto& module = design[keys[module_depth]];
    const auto& section = keys[section_depth];
    if (depth == section_depth) {
      const auto place = section == "attributes" ? json.value("src", "") : "";
      if (!place.empty()) module.source = place.substr(0, place.rfind(':'));
    } else if (section == "ports") {
      add_port(module, keys[item_depth], json);
    } else if (section == "cells") {
      add_cell(module, keys[item_depth], json);
    } else if (section == "netnames") {
      add_wire(module, keys[item_depth], json);
    }
    return false;
  };
  std::ignore = Json::parse(in, take);
  return design;
}

}  // namespace synth
