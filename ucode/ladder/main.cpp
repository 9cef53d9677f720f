// Usage: ladder ROOT   writes its generated files below ROOT
//        ladder --show prints the schedules
#include <fmt/format.h>

#include "ucode/common/output.h"
#include "ucode/gf2m/emit.h"
#include "ucode/gf2m/sixteenth_power.h"

namespace {

using namespace ucode::gf2m;

struct Profile {
  std::string name;
  std::vector<Machine> machines;  // GF(2^7) is for exhaustive tests
};

// A chain has as many squarers as fit into the cycle that the multiplier needs. In GF(2^163) four
// of them are two levels of LUTs. The fast loop is wired for latency 0. The lean loop takes fourth
// powers, and a full multiplier for GF(2^571) would be too large for a small FPGA.
std::vector<Profile> profiles() {
  return {{"fast",
           {{163, 0, {1, 4, 8}},
            best_machine(233, 0, 9),
            best_machine(283, 0, 7),
            best_machine(409, 0, 10),
            best_machine(571, 0, 7),
            best_machine(7, 0, 3)}},
          {"lean",
           {{163, 1, {1, 2, 2}},
            {233, 1, {1, 2, 5}},
            {283, 1, {1, 2, 3}},
            {409, 1, {1, 2, 6}},
            {571, 4, {1, 2, 3}, 3},
            {7, 1, {1, 2, 3}}}}};
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error{"usage: ladder ROOT | --show"};
  const bool show = argv[1] == std::string{"--show"};

  for (const Profile& profile : profiles()) {
    const std::string source = "ucode/ladder/" + profile.name + ".uc";
    const std::string module = "pk_ladder_" + profile.name + "_processor";
    const Program program = read_program(source);
    std::vector<Microcode> builds;
    builds.reserve(profile.machines.size());
    for (const Machine& machine : profile.machines) builds.push_back(schedule(program, machine));

    if (show) {
      for (const Microcode& build : builds) fmt::print("{}\n", listing(profile.name, build));
    } else {
      ucode::write_generated(argv[1], "rtl/ladder/" + module + ".v",
                             processor_verilog(module, source, program, builds));
    }
  }
  if (!show) {
    ucode::write_generated(argv[1], "rtl/gf2m/pk_gf2m_sixteenth_power.v",
                           sixteenth_power_verilog());
  }
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
