#include "synth/pksynth/timing/cell_timing.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "synth/pksynth/timing/dsp_timing.h"

namespace synth {
namespace {

constexpr int block_ram_period = 2577;        // 388 MHz
constexpr int block_ram_control_setup = 532;  // the library's figure for the write enables
constexpr int shift_enable_setup = 109;       // the library's figure for SRLC32E
constexpr int fastest_lut_pin = 127;
constexpr int muxf8_data = 104;
constexpr int muxf8_select = 273;

// The library states most arcs once for each clock edge and condition. The slowest counts.
void add_clocked(std::vector<CellTiming::Clocked>& list, const Pin& pin, int ps) {
  const auto found =
      std::find_if(list.begin(), list.end(), [&](const auto& entry) { return entry.pin == pin; });
  if (found == list.end()) {
    list.push_back({pin, ps});
  } else {
    found->ps = std::max(found->ps, ps);
  }
}

CellTiming from_specify_block(const Module& model) {
  CellTiming timing;
  std::map<Net, Pin> pins;
  for (const auto* ports : {&model.inputs, &model.outputs}) {
    for (const auto& port : *ports) {
      for (int i = 0; i < std::ssize(port.nets); ++i) pins[port.nets[i]] = {port.name, i};
    }
  }
  for (const auto& port : model.outputs) timing.outputs.push_back(port.name);

  for (const auto& rule : model.cells) {
    const int delay = std::max(rule.number("T_RISE_MAX"), rule.number("T_FALL_MAX"));
    const auto& sources = rule.nets("SRC");
    const auto& targets = rule.nets("DST");
    if (rule.type == "$specify2") {
      for (std::size_t i = 0; i < sources.size(); ++i) {
        for (std::size_t j = 0; j < targets.size(); ++j) {
          if (i != j && rule.number("FULL") == 0) continue;
          timing.arcs.push_back({pins[sources[i]], pins[targets[j]], delay});
        }
      }
    } else if (rule.type == "$specify3") {
      timing.clocks.push_back(pins[sources.at(0)].port);
      for (const Net net : targets) add_clocked(timing.launches, pins[net], delay);
    } else if (rule.type == "$specrule" && rule.text("TYPE", "") == "$setup") {
      for (const Net net : sources) {
        add_clocked(timing.setups, pins[net], rule.number("T_LIMIT_MAX"));
      }
    }
  }
  return timing;
}

// A single-port LUT RAM is the read-write half of the dual-port one, under other pin names.
CellTiming single_port(const CellTiming& dual, bool address_is_bus) {
  const auto rename = [&](const Pin& pin) {
    return pin.port == "A" && !address_is_bus ? Pin{fmt::format("A{}", pin.bit)} : pin;
  };
  CellTiming timing;
  timing.clocks = dual.clocks;
  timing.outputs = {"O"};
  for (const auto& arc : dual.arcs) {
    if (arc.to.port == "SPO") timing.arcs.push_back({rename(arc.from), {"O"}, arc.ps});
  }
  for (const auto& launch : dual.launches) add_clocked(timing.launches, {"O"}, launch.ps);
  for (const auto& setup : dual.setups) timing.setups.push_back({rename(setup.pin), setup.ps});
  return timing;
}

// RAM256X1S is two RAM128X1S and a MUXF8.
CellTiming doubled(CellTiming timing) {
  const Pin select{"A", 7};
  for (auto& arc : timing.arcs) arc.ps += muxf8_data;
  for (auto& launch : timing.launches) launch.ps += muxf8_data;
  timing.arcs.push_back({select, {"O"}, muxf8_select});
  for (const auto& setup : std::vector{timing.setups}) add_clocked(timing.setups, select, setup.ps);
  return timing;
}

}  // namespace

CellLibrary::CellLibrary(const Design& cells) {
  for (const auto& [type, model] : cells) {
    if (!type.starts_with("DSP48")) timings_[type] = from_specify_block(model);
  }

  timings_["RAM32X1S"] = single_port(timings_["RAM32X1D"], false);
  timings_["RAM64X1S"] = single_port(timings_["RAM64X1D"], false);
  timings_["RAM128X1S"] = single_port(timings_["RAM128X1D"], false);
  timings_["RAM256X1S"] = doubled(single_port(timings_["RAM128X1D"], true));
  for (const std::string port : {"A", "B", "C", "D"}) {
    timings_["RAM64M"].arcs.push_back({{"ADDR" + port, 5}, {"DO" + port}, fastest_lut_pin});
  }
  add_clocked(timings_["SRL16E"].setups, {"CE"}, shift_enable_setup);
  for (const auto* type : {"RAMB18E1", "RAMB36E1"}) {
    auto& ram = timings_[type];
    ram.min_period = block_ram_period;
    for (const auto* port : {"ENARDEN", "ENBWREN", "RSTRAMARSTRAM", "RSTRAMB"}) {
      add_clocked(ram.setups, {port}, block_ram_control_setup);
    }
  }
}

const CellTiming& CellLibrary::timing(const Cell& cell) {
  if (cell.type == "DSP48E1") {
    const DspMode mode{cell};
    const auto [entry, is_new] = timings_.try_emplace(mode.describe());
    if (is_new) entry->second = mode.timing();
    return entry->second;
  }
  const auto found = timings_.find(cell.type);
  if (found == timings_.end() || (found->second.arcs.empty() && found->second.launches.empty())) {
    throw std::runtime_error(fmt::format("no timing arcs for {} ({})", cell.type, cell.name));
  }
  return found->second;
}

}  // namespace synth
