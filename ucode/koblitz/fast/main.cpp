// Usage: koblitz_fast ROOT    writes its generated files below ROOT
//        koblitz_fast --show  prints the schedules
#include <fmt/format.h>

#include <stdexcept>

#include "ucode/common/output.h"
#include "ucode/koblitz/fast/emit.h"
#include "ucode/koblitz/fast/lower.h"
#include "ucode/koblitz/fast/worst_case.h"

int main(int argc, char** argv) try {
  using namespace ucode::koblitz;
  if (argc != 2) throw std::runtime_error{"usage: koblitz_fast ROOT | --show"};

  std::vector<Build> builds;
  for (const std::string recoding : {"jtdfe", "wtnaf"}) {
    const auto program = ucode::gf2m::read_program("ucode/koblitz/fast/" + recoding + ".uc");
    // The two small fields are for tests.
    for (const int m : {163, 233, 283, 409, 571, 7, 11}) {
      builds.push_back({m, recoding, lower(program, {m, m == 163 || m == 7 ? 1 : 0})});
    }
  }

  if (argv[1] == std::string{"--show"}) {
    for (const Build& build : builds) {
      for (const auto& [name, table] : build.routines) {
        fmt::print("K-{} {} {}: {} cycles, {} products\n{}\n", build.m, build.recoding, name,
                   table.length(), table.products(), table.listing());
      }
    }
  } else {
    const std::string folder = "rtl/koblitz/fast/";
    ucode::write_generated(argv[1], folder + "pk_koblitz_microcode.v", microcode_verilog(builds));
    ucode::write_generated(argv[1], folder + "pk_koblitz_blocks.v", blocks_verilog());
    ucode::write_generated(argv[1], folder + "pk_koblitz_naf_moves.v", naf_moves_verilog());
    ucode::write_blocks(argv[1], "docs/koblitz.md", {{"worst-case", worst_case_table(builds)}});
  }
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
