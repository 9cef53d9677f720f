#include "synth/pksynth/yosys.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <set>
#include <sstream>
#include <stdexcept>

#include "sim/base/output_file.h"
#include "sim/base/process.h"

namespace synth {
namespace {

struct Crash : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Deferred, so that no module is elaborated with parameters that the design does not use.
std::string read_command(const std::vector<std::string>& files) {
  return fmt::format("read_verilog -defer \"{}\"\n", fmt::join(files, "\" \""));
}

std::string last_lines(const std::string& text) {
  constexpr std::size_t limit = 1500;
  return text.size() <= limit ? text : text.substr(text.find('\n', text.size() - limit) + 1);
}

bool maps_block_ram(const std::filesystem::path& log) {
  std::ifstream in{log};
  for (std::string line; std::getline(in, line);) {
    if (line.find("via $__XILINX_BLOCKRAM") != std::string::npos) return true;
  }
  return false;
}

// An old abc9 gives a DSP only the ports of the first DSP that has the same parameters.
bool has_cut_cascade(const Module& netlist) {
  std::set<Net> driven{no_net};
  std::set<Net> read;
  for (const auto& cell : netlist.cells) {
    if (cell.type != "DSP48E1") continue;
    for (const auto& port : cell.ports) {
      if (port.name.ends_with("COUT")) driven.insert(port.nets.begin(), port.nets.end());
      if (port.name.ends_with("CIN")) read.insert(port.nets.begin(), port.nets.end());
    }
  }
  return !std::includes(driven.begin(), driven.end(), read.begin(), read.end());
}

}  // namespace

std::string synth_command(bool flatten_first, bool abc9) {
  return fmt::format("synth_xilinx -family xc7{} -nowidelut -noiopad -noclkbuf{}",
                     abc9 ? " -abc9" : "", flatten_first ? " -flatten" : "");
}

Yosys::Yosys(std::string program, std::filesystem::path folder)
    : program_{std::move(program)}, folder_{std::move(folder)} {}

std::string Yosys::version() const {
  std::istringstream banner{sim::run_program({program_, "-V"}).out};
  std::string name;
  std::string number;
  banner >> name >> number;
  if (name != "Yosys") throw std::runtime_error(fmt::format("{} is not Yosys", program_));
  return name + " " + number;
}

void Yosys::run(const std::string& step, const std::string& script) const {
  sim::write_file(folder_ / (step + ".ys"), script);
  const auto log = folder_ / (step + ".log");
  const auto exit =
      sim::run_program({program_, "-q", "-l", log.filename(), "-s", step + ".ys"}, folder_);
  if (exit.exit_code == 0) return;

  const auto message =
      fmt::format("Yosys {}; see {}\n{}",
                  exit.signal == 0 ? "failed" : fmt::format("was ended by signal {}", exit.signal),
                  log.string(), last_lines(exit.out + exit.err));
  if (exit.signal == SIGABRT || exit.signal == SIGSEGV) throw Crash{message};
  throw std::runtime_error(message);
}

Design Yosys::cell_library() const {
  run("cells",
      "read_verilog -lib -nowb -specify +/xilinx/cells_sim.v\n"
      "write_json cells.json\n");
  return read_design(folder_ / "cells.json");
}

Design Yosys::elaborate(const std::vector<std::string>& files, const std::string& top) const {
  run("elaborate", fmt::format("read_verilog -lib -nowb +/xilinx/cells_sim.v\n"
                               "{0}hierarchy -check -top {1}\n"
                               "blackbox * {1} %d\n"
                               "write_json modules.json\n",
                               read_command(files), top));
  return read_design(folder_ / "modules.json");
}

Yosys::Mapped Yosys::map(const std::vector<std::string>& files, const std::string& top,
                         bool flatten_first) const {
  const auto map_with = [&](bool abc9) {
    // The library cells are deleted, so that another Yosys can read the netlist beside its own.
    run("map", fmt::format("{0}{1} -top {2}\n"
                           "setattr -mod -unset keep_hierarchy\n"
                           "setattr -unset keep_hierarchy\n"
                           "flatten\n"
                           "delete =* {2} %d\n"
                           "stat\n"
                           "write_json netlist.json.partial\n",
                           read_command(files), synth_command(flatten_first, abc9), top));
    std::filesystem::rename(folder_ / "netlist.json.partial", folder_ / "netlist.json");
    return Mapped{std::move(read_design(folder_ / "netlist.json").at(top)), abc9};
  };

  // Both faults are those of Yosys 0.23.
  std::string fault = "cut a cascade of DSPs";
  try {
    auto mapped = map_with(true);
    if (!has_cut_cascade(mapped.netlist)) return mapped;
  } catch (const Crash&) {
    if (!maps_block_ram(folder_ / "map.log")) throw;
    fault = "crashed on a design with block RAM";
  }
  fmt::print(stderr, "warning: {} {}; mapping again without -abc9\n", version(), fault);
  return map_with(false);
}

}  // namespace synth
