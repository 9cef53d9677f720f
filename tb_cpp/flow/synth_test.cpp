// pksynth and `make synth`, as a user runs them.
#include <filesystem>

#include "sim/base/files.h"
#include "synth/pksynth/result.h"
#include "synth/pksynth/sources.h"
#include "tb_cpp/flow/yosys.h"
#include "tb_cpp/support/process.h"
#include "tb_cpp/support/support.h"

namespace {

namespace fs = std::filesystem;
using tb::contains;

// A design in a scratch folder, whose PROFILE picks one of two files.
class Project {
 public:
  Project() {
    write("toy", R"(
      module toy #(parameter PROFILE = "paper", parameter W = 1)
          (input [W-1:0] a, b, output [W-1:0] y);
        generate
          if (PROFILE == "fast") toy_fast #(.W(W)) core(a, b, y);
          else toy_paper core();
        endgenerate
      endmodule)");
    write("toy_fast", fast("a ^ b"));
    write("toy_paper", "module toy_paper; endmodule");
  }

  static std::string fast(const std::string& formula) {
    return "module toy_fast #(parameter W = 1) (input [W-1:0] a, b, output [W-1:0] y);\n"
           "assign y = " +
           formula + ";\nendmodule\n";
  }

  void write(const std::string& module, const std::string& text) const {
    rtl_.write(module + ".v", text);
  }

  tb::Finished measure(const std::vector<std::string>& arguments) const {
    std::vector<std::string> command{"build/pksynth", "measure",   rtl_.path(), "--name",   "it",
                                     "--out",         out_.path(), "--yosys",   tb::yosys()};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return tb::run(command);
  }

  std::string result_file() const { return out_ / "it.json"; }
  synth::Result result() const { return synth::read_result(result_file()); }

 private:
  tb::TempDir rtl_;
  tb::TempDir out_;
};

bool ran_yosys(const tb::Finished& run) { return contains(run.err, "synthesizing"); }

}  // namespace

TEST_CASE("a module is measured with its ports registered, and again only when its code changes") {
  const Project project;
  const tb::TempDir cache;
  const std::vector<std::string> arguments{"--top", "toy", "-P",      "PROFILE=\"fast\"",
                                           "-P",    "W=5", "--cache", cache.path()};

  const auto first = project.measure(arguments);
  INFO(first.err);
  REQUIRE(first.exit_code == 0);
  CHECK(ran_yosys(first));
  CHECK(contains(first.out, "LUT2 I0 to O"));
  const auto json = sim::read_file(project.result_file());
  for (const auto* entry :
       {R"("luts": 5,)", R"("ffs": 15,)", R"("dsps": 0,)", R"("brams": 0,)", R"("delay_ps": 541,)",
        R"("wired_ps": 1171,)", R"("wired_from": "in_)", R"("wired_paths": [)",
        R"("path_from": "in_)", R"("path_to": "out_y_q[)", R"("max_fanout": 1,)",
        R"("mapping": "flat",)", R"("yosys": "Yosys )"}) {
    CHECK(contains(json, entry));
  }

  // Neither a comment nor a file of the other profile matters.
  project.write("toy_fast", "// A note.\r\n" + Project::fast("a  ^ /* with */ b"));
  project.write("toy_paper", "module toy_paper; wire changed; endmodule");
  CHECK_FALSE(ran_yosys(project.measure(arguments)));
  CHECK(sim::read_file(project.result_file()) == json);

  // A damaged result is replaced from the cache, and another copy of the project is served too.
  fs::resize_file(project.result_file(), json.size() / 2);
  const Project copy;
  for (const auto* user : {&project, &copy}) {
    CHECK_FALSE(ran_yosys(user->measure(arguments)));
    CHECK(sim::read_file(user->result_file()) == json);
  }

  // Other parameters do matter, and so does the code. Both runs fail, which is quick.
  auto other = arguments;
  other.insert(other.end(), {"-P", "UNKNOWN=1"});
  CHECK(contains(copy.measure(other).err, "UNKNOWN"));
  project.write("toy_fast", "// A note.\n" + Project::fast("a ^"));
  const auto broken = project.measure(arguments);
  CHECK(broken.exit_code == 1);
  CHECK(contains(broken.err, "toy_fast.v:3"));
  CHECK_FALSE(fs::exists(project.result_file()));
}

// Yosys 0.23 crashes on this one with -abc9.
TEST_CASE("a hierarchy with a RAMB36E1 is measured with every Yosys") {
  const Project project;
  project.write("memory", R"(
    module memory(input clk, we, input [9:0] wa, ra, input [35:0] d, output reg [35:0] q);
      reg [35:0] words[0:1023];
      always @(posedge clk) begin if (we) words[wa] <= d; q <= words[ra]; end
    endmodule)");

  const auto run = project.measure({"--top", "memory", "--mapping", "hier"});

  INFO(run.err);
  REQUIRE(run.exit_code == 0);
  const auto result = project.result();
  CHECK(result.area.brams == 1);
  CHECK(result.delay_ps() == 2577);
  CHECK(result.config.mapping == "hier");
  CHECK(contains(run.out, "no abc9") == !result.abc9);
  if (result.yosys == "Yosys 0.23") CHECK_FALSE(result.abc9);
}

// Yosys 0.23 with -abc9 cuts this cascade, because x and y take DSPs of the same kind without one.
TEST_CASE("a product that spans two DSPs is timed through their cascade") {
  const Project project;
  project.write("wide", R"(
    module wide(input clk, input [33:0] a, input [16:0] b, c, d, e, f,
                output reg [50:0] p, output [33:0] x, y);
      reg [33:0] a_q;
      reg [16:0] b_q, c_q, d_q, e_q, f_q;
      assign x = c_q * d_q;
      always @(posedge clk) begin
        a_q <= a; b_q <= b; c_q <= c; d_q <= d; e_q <= e; f_q <= f;
        p <= a_q * b_q;
      end
      assign y = e_q * f_q;
    endmodule)");

  const auto run = project.measure({"--top", "wide", "--mapping", "hier"});

  INFO(run.err);
  REQUIRE(run.exit_code == 0);
  CHECK(project.result().area.dsps == 4);
  CHECK(project.result().delay_ps() == 5607);  // (3,098 to PCOUT + 1,025 from PCIN) × 1.36
}

TEST_CASE("the flow refuses the truncated sum that Yosys miscompiles") {
  const Project project;
  project.write("quotient", R"(
    module quotient(input clk, input [16:0] a, b, e, output reg [33:0] p);
      wire [16:0] s = a + b;
      always @(posedge clk) p <= s * e;
    endmodule)");

  const auto run = project.measure({"--top", "quotient", "--mapping", "hier"});

  CHECK(run.exit_code == 1);
  CHECK(contains(run.err, "USE_DPORT"));
  CHECK_FALSE(fs::exists(project.result_file()));
}

TEST_CASE("a bad request gets a message that names the cause") {
  const Project project;
  const auto message = [&](const std::vector<std::string>& arguments) {
    const auto run = project.measure(arguments);
    CHECK(run.exit_code != 0);
    return run.err;
  };

  CHECK(contains(message({"--top", "absent"}), "no file absent.v"));
  CHECK(contains(message({"--top", "toy", "-P", "W"}), "NAME=VALUE"));
  CHECK(contains(message({"--top", "toy", "-P", "W="}), "NAME=VALUE"));
  CHECK(contains(message({"--top", "toy", "--mapping", "deep"}), "flat or hier"));
  CHECK(contains(message({"--top", "toy", "missing.v"}), "cannot read missing.v"));
}

TEST_CASE("make synth lists the known configurations for an unknown one") {
  const tb::TempDir folder;
  const auto makefile = folder.write("Makefile",
                                     "include mk/cxx.mk mk/synth.mk\n"
                                     "$(call synth_config,toy-fast-8,toy,W=8,flat)\n"
                                     "$(call synth_config,toy-lean-8,toy,W=8,hier)\n");

  const auto run =
      tb::run({"env", "-u", "MAKEFLAGS", "make", "-f", makefile, "synth", "CONFIG=toy-slow-8"});

  CHECK(run.exit_code != 0);
  CHECK(
      contains(run.err, "no configuration toy-slow-8; the known ones are: toy-fast-8 toy-lean-8"));
}

TEST_CASE("stripping Verilog keeps strings, directives and the comments that Yosys obeys") {
  CHECK(synth::strip_verilog("\xEF\xBB\xBF// c\r\n\r\n`define A 1 // c\r\n  a/* c */b\r\n") ==
        "`define A 1\na b\n");
  CHECK(synth::strip_verilog(R"(x = "a  \" // b"; /* open)") == R"(x = "a  \" // b";)"
                                                                "\n");
  CHECK(synth::strip_verilog("a // synthesis translate_off\nb") ==
        "a // synthesis translate_off\nb\n");
}
