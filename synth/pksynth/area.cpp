#include "synth/pksynth/area.h"

#include <fmt/format.h>

#include <stdexcept>

namespace synth {

Area count_area(const Module& netlist) {
  // The sizes of the memories are from Xilinx UG474, "7 Series FPGAs Configurable Logic Block".
  static const std::map<std::string, int> luts_in{
      {"LUT1", 1},     {"LUT2", 1},      {"LUT3", 1},      {"LUT4", 1},      {"LUT5", 1},
      {"LUT6", 1},     {"INV", 1},       {"SRL16E", 1},    {"SRLC16E", 1},   {"SRLC32E", 1},
      {"RAM32X1S", 1}, {"RAM64X1S", 1},  {"RAM128X1S", 2}, {"RAM256X1S", 4}, {"RAM32X1D", 2},
      {"RAM64X1D", 2}, {"RAM128X1D", 4}, {"RAM32M", 4},    {"RAM64M", 4},    {"CARRY4", 0},
      {"MUXF7", 0},    {"MUXF8", 0},     {"BUFG", 0}};

  Area area;
  for (const auto& cell : netlist.cells) ++area.cells[cell.type];
  for (const auto& [type, count] : area.cells) {
    if (luts_in.contains(type)) {
      area.luts += count * luts_in.at(type);
    } else if (type.starts_with("FD")) {
      area.ffs += count;
    } else if (type == "DSP48E1") {
      area.dsps += count;
    } else if (type == "RAMB36E1") {
      area.brams += count;
    } else if (type == "RAMB18E1") {
      area.brams += count / 2.0;
    } else {
      throw std::runtime_error(fmt::format("the area of a {} is not known", type));
    }
  }
  return area;
}

}  // namespace synth
