// The file lists, the FuseSoC cores, what rtl/ says to Vivado, and the Vivado scripts under a stub.
#include <fmt/format.h>

#include <filesystem>
#include <regex>

#include "sim/base/files.h"
#include "tb_cpp/support/icarus.h"
#include "tb_cpp/support/process.h"
#include "tb_cpp/support/support.h"

namespace {

namespace fs = std::filesystem;
using tb::contains;
using Words = std::vector<std::string>;

// make in a copy of the project, so that nothing of the stub's comes near a real bitstream.
class Project {
 public:
  Project() {
    fs::create_directory(root);
    for (const char* part : {"Makefile", "mk", "rtl", "synth", "tb_cpp"}) {
      fs::copy(part, root / part, fs::copy_options::recursive);
    }
  }

  tb::Finished make(const Words& arguments, const std::string& stub_setting = "STUB=") const {
    Words command{"env",
                  "MAKEFLAGS=",
                  stub_setting,
                  "make",
                  "-C",
                  root,
                  "VIVADO=./tb_cpp/flow/vivado_stub.tcl"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return tb::run(command);
  }

 private:
  tb::TempDir dir_;

 public:
  const fs::path root = dir_ / "a project";
  const fs::path bitstream = root / "build/vivado/arty-a7/arty_a7.bit";
};

// Checks that the run succeeded, and printed these parts in this order.
void check_prints(const tb::Finished& finished, const Words& parts) {
  CAPTURE(finished.out, finished.err);
  CHECK(finished.exit_code == 0);
  size_t place = 0;
  for (const auto& part : parts) {
    CAPTURE(part);
    place = finished.out.find(part, place);
    REQUIRE(place != std::string::npos);
  }
}

void check_fails(const tb::Finished& finished, const std::string& cause) {
  CAPTURE(finished.err, cause);
  CHECK(finished.exit_code != 0);
  CHECK(contains(finished.err, cause));
}

}  // namespace

TEST_CASE("the file lists and the FuseSoC cores are not stale") {
  const Project project;
  tb::run(
      {"find", project.root / "rtl", "(", "-name", "*.f", "-o", "-name", "*.core", ")", "-delete"});
  check_prints(project.make({"filelists"}), {});
  const auto differences = tb::run({"diff", "-r", "rtl", project.root / "rtl"});
  INFO("`make filelists` renews them\n" + differences.out);
  CHECK(differences.exit_code == 0);
}

TEST_CASE("each file list holds all that its top module needs") {
  const auto [list, top] = GENERATE(table<std::string, std::string>(
      {{"ladder", "pk_ladder"},
       {"koblitz", "pk_koblitz"},
       {"montgomery", "pk_montgomery"},
       {"montgomery_paper", "pk_montgomery_paper"},
       {"sha2", "pk_sha2"},
       {"accelerator", "pk_accelerator"},
       {"accelerator_wishbone", "pk_accelerator_wishbone"},
       {"accelerator_apb", "pk_accelerator_apb"},
       {"accelerator_vault", "pk_accelerator_vault"},
       {"accelerator_vault_wishbone", "pk_accelerator_vault_wishbone"},
       {"accelerator_vault_apb", "pk_accelerator_vault_apb"},
       {"board", "pk_arty_a7"}}));
  check_prints(tb::run({"env", "-C", "rtl", "iverilog", "-g2005", "-t", "null", "-s", top, "-c",
                        list + ".f"}),
               {});
}

TEST_CASE("Verilator takes a user's file with a timescale in either order, as the manual says") {
  const std::string option = "--timescale 1ns/1ps";
  const tb::TempDir dir;
  const std::string user = dir.write("user.v",
                                     "`timescale 1ns/1ps\nmodule user (input clk);\n"
                                     "  pk_ladder #(.M(7)) ladder (.clk(clk));\nendmodule\n");
  const std::string lint =
      "${VERILATOR:-verilator} --lint-only -Wno-PINMISSING --top-module user " + option;
  check_prints(tb::run({"sh", "-c", lint + " -F rtl/ladder.f \"$0\"", user}), {});
  check_prints(tb::run({"sh", "-c", lint + " \"$0\" -F rtl/ladder.f", user}), {});
}

TEST_CASE("each top module tells Vivado that its reset is active high") {
  const std::regex port{R"("POLARITY ACTIVE_HIGH" \*\)\s+input\s+wire\s+rst,)"};
  for (const std::string top :
       {"ladder/pk_ladder", "ladder/pk_point_adder", "koblitz/pk_koblitz",
        "montgomery/pk_montgomery", "montgomery/paper/pk_montgomery_paper", "sha2/pk_sha2",
        "top/pk_accelerator", "top/pk_accelerator_wishbone", "top/pk_accelerator_apb",
        "top/pk_accelerator_vault", "top/pk_accelerator_vault_wishbone",
        "top/pk_accelerator_vault_apb", "board/pk_board"}) {
    CAPTURE(top);
    CHECK(std::regex_search(sim::read_file("rtl/" + top + ".v"), port));
  }
}

TEST_CASE("a file that marks a process or a case for synthesis marks a declaration too") {
  int marked = 0;
  for (const std::string& file : tb::rtl_files()) {
    const std::string text = sim::read_file(file);
    const auto marks = [&](const std::string& attribute, const std::string& what) {
      return std::regex_search(
          text, std::regex{fmt::format(R"(\(\* {}[^*]*\*\)\s*({}))", attribute, what)});
    };
    for (const std::string attribute : {"keep", "rom_style"}) {
      if (!marks(attribute, "always|case")) continue;
      CAPTURE(file, attribute);
      CHECK(marks(attribute, "reg|output"));
      ++marked;
    }
  }
  CHECK(marked > 0);
}

TEST_CASE("the bitstream's script gives every port its pin, and times the core clock") {
  const Project project;
  check_prints(project.make({"bitstream", "program"}),
               {"pk_arty_a7.v", "synth_design -top pk_arty_a7 -part xc7a100tcsg324-1\n",
                "PACKAGE_PIN E3 clk\n", "PACKAGE_PIN C2 rst_n\n", "PACKAGE_PIN A9 uart_rx\n",
                "PACKAGE_PIN D10 uart_tx\n", "PACKAGE_PIN H5 led[0]\n", "PACKAGE_PIN J5 led[1]\n",
                "PACKAGE_PIN T9 led[2]\n", "PACKAGE_PIN T10 led[3]\n", "opt_design", "place_design",
                "route_design", "period 10.000 ns", "write_bitstream", "program_hw_devices"});
  // The constraints are for the top's default.
  CHECK(contains(sim::read_file("rtl/board/pk_arty_a7.v"), "CLOCK_DIVIDE = 1,"));

  check_prints(project.make({"bitstream", "CLOCK_DIVIDE=3", "BAUD=115200"}),
               {"-generic CLOCK_DIVIDE=3 -generic BAUD=115200", "period 30.0 ns"});
  check_prints(project.make({"bitstream", "CLOCK_DIVIDE=1"}), {"period 10.000 ns"});
  check_fails(project.make({"bitstream", "CLOCK_DIVIDE=0"}), "from 1 up");
  check_fails(project.make({"bitstream", "VIVADO=./missing"}), "is not on PATH");
}

TEST_CASE("the second board design has a bitstream of its own") {
  const Project project;
  check_prints(
      project.make({"bitstream", "program", "CONFIG=arty-a7-prime", "BAUD=115200"}),
      {"-generic PRIME=1 -generic BAUD=115200", "arty-a7-prime/arty_a7.bit", "program_hw_devices"});
  CHECK_FALSE(fs::exists(project.bitstream));
  check_fails(project.make({"program", "CONFIG=arty-a7"}), "make bitstream");
  check_fails(project.make({"bitstream", "CONFIG=ladder-fast-163"}), "arty-a7 arty-a7-prime");
}

TEST_CASE("a design that misses timing, or is not timed, leaves no bitstream") {
  const auto [setting, cause] =
      GENERATE(table<std::string, std::string>({{"STUB_SETUP=-0.1", "timing is not met"},
                                                {"STUB_HOLD=-0.1", "timing is not met"},
                                                {"STUB_NO_PINS=1", "core_clk is not defined"}}));
  const Project project;
  project.make({"bitstream"});
  REQUIRE(fs::exists(project.bitstream));
  check_fails(project.make({"bitstream", "CLOCK_DIVIDE=2"}, setting), cause);
  CHECK_FALSE(fs::exists(project.bitstream));
  check_fails(project.make({"program"}), "make bitstream");
}

TEST_CASE("the out-of-context script reports a configuration's area and slack") {
  const Project project;
  check_prints(project.make({"vivado", "CONFIG=ladder-fast-163", "PERIOD=4"}, "STUB_SETUP=-0.25"),
               {"-mode out_of_context -top pk_ladder",
                "-generic M=163 -generic PROFILE=32'h66617374", "luts 11\n", "ffs 22\n", "dsps 4\n",
                "brams 3.5\n", "period 4 ns", "slack -0.25 ns", "not met"});
  check_prints(project.make({"vivado", "CONFIG=montgomery-paper-512", "PART=xc7k160tfbg484-2"}),
               {"-part xc7k160tfbg484-2 -generic WORDS=33", "timing is met"});
  check_prints(project.make({"vivado", "TOP=pk_accelerator", "PARAMS=M=233 KOBLITZ=none"}),
               {"-generic M=233 -generic KOBLITZ=32'h6e6f6e65"});

  check_fails(project.make({"vivado"}), "name one configuration");
  check_fails(project.make({"vivado", "CONFIG=ladder"}), "configuration");
  check_fails(project.make({"vivado", "CONFIG=arty-a7"}), "use bitstream.tcl");
  check_fails(project.make({"vivado", "TOP=pk_ladder", "PARAMS=N=1"}), "no parameter N");
  check_fails(project.make({"vivado", "CONFIG=ladder-fast-163", "PERIOD=soon"}), "PERIOD");
}
