// The delay and area of small circuits, among them each one that Yosys's `sta` gets wrong.
#include <cstdlib>

#include "sim/base/files.h"
#include "synth/pksynth/area.h"
#include "synth/pksynth/timing/timing.h"
#include "synth/pksynth/yosys.h"
#include "tb_cpp/flow/yosys.h"
#include "tb_cpp/support/process.h"
#include "tb_cpp/support/support.h"

namespace {

using tb::contains;

constexpr auto circuits = R"(
module dsp_abp(input clk, input [16:0] a, b, input [40:0] c, output reg [40:0] p);
  reg [16:0] a_q, b_q;
  always @(posedge clk) begin a_q <= a; b_q <= b; p <= a_q * b_q + c; end
endmodule

module dsp_abmp(input clk, input [16:0] a, b, input [40:0] c, output reg [40:0] p);
  reg [16:0] a_q, b_q;
  reg [33:0] m_q;
  always @(posedge clk) begin a_q <= a; b_q <= b; m_q <= a_q * b_q; p <= m_q + c; end
endmodule

module dsp_abc(input clk, input [16:0] a, b, input [40:0] c, output [40:0] p);
  reg [16:0] a_q, b_q;
  reg [40:0] c_q;
  always @(posedge clk) begin a_q <= a; b_q <= b; c_q <= c; end
  assign p = a_q * b_q + c_q;
endmodule

module dsp_series(input clk, input [16:0] a, b, c, input [33:0] e, output reg [33:0] p);
  reg [16:0] a_q, b_q;
  wire [33:0] first = a_q * b_q;
  always @(posedge clk) begin a_q <= a; b_q <= b; p <= first[16:0] * c + e; end
endmodule

module pre_adder(input clk, input signed [16:0] a, b, e, output reg signed [35:0] p);
  wire signed [17:0] s = a + b;
  always @(posedge clk) p <= s * e;
endmodule

module block_ram(input clk, we, input [9:0] wa, ra, input [17:0] d, output reg [17:0] q);
  (* no_rw_check *) reg [17:0] words[0:1023];
  reg [17:0] read_q;
  always @(posedge clk) begin if (we) words[wa] <= d; read_q <= words[ra]; q <= read_q; end
endmodule

module lut_ram(input clk, we, input [4:0] wa, ra, input [17:0] d, b, output reg [17:0] q);
  reg [17:0] words[0:31];
  always @(posedge clk) begin if (we) words[wa] <= d; q <= words[ra] + b; end
endmodule

module lut_ram_64(input clk, we, input [5:0] wa, ra, input [2:0] d, output [2:0] q);
  reg [2:0] words[0:63];
  always @(posedge clk) if (we) words[wa] <= d;
  assign q = words[ra];
endmodule

module single_port(input clk, we, input [7:0] a, input d, output [2:0] q);
  RAM64X1S small_ram(.WCLK(clk), .WE(we), .D(d), .O(q[0]),
                     .A0(a[0]), .A1(a[1]), .A2(a[2]), .A3(a[3]), .A4(a[4]), .A5(a[5]));
  RAM128X1S middle_ram(.WCLK(clk), .WE(we), .D(d), .O(q[1]), .A0(a[0]), .A1(a[1]), .A2(a[2]),
                       .A3(a[3]), .A4(a[4]), .A5(a[5]), .A6(a[6]));
  RAM256X1S large_ram(.WCLK(clk), .WE(we), .D(d), .O(q[2]), .A(a));
endmodule

module shifter(input clk, en, input [3:0] d, output [3:0] q);
  reg [47:0] line;
  always @(posedge clk) if (en) line <= {line, d};
  assign q = line[47:44];
endmodule

module async_reset(input clk, rst, d, output reg q);
  reg d_q;
  always @(posedge clk, posedge rst) if (rst) {d_q, q} <= 0; else {d_q, q} <= {d, d_q};
endmodule

module reset_from_pin(input clk, rst, d, output reg q);
  always @(posedge clk) q <= rst ? 1'b0 : d;
endmodule

module plain(input clk, rst, input [23:0] a, b, output reg [23:0] sum, output reg [7:0] held);
  reg [23:0] a_q, b_q;
  always @(posedge clk) begin
    a_q <= a;
    b_q <= b ^ {24{^sum}};
    sum <= rst ? 24'd0 : a_q + (b_q & sum);
    if (a_q + b_q < sum) held <= a_q[7:0];
  end
endmodule

module wires(input clk, input [3:0] a, b, output [7:0] q, output sum);
  wire first, shared, s;
  wire [3:0] o;
  FDRE source(.C(clk), .CE(1'b1), .R(1'b0), .D(a[0]), .Q(first));
  LUT2 #(.INIT(4'h6)) spread(.I0(first), .I1(a[1]), .O(shared));
  genvar i;
  for (i = 0; i < 7; i = i + 1) FDRE sink(.C(clk), .CE(1'b1), .R(1'b0), .D(shared), .Q(q[i]));
  LUT2 #(.INIT(4'h6)) into_chain(.I0(a[2]), .I1(shared), .O(s));
  CARRY4 chain(.CI(1'b0), .CYINIT(1'b0), .DI(4'd0), .S({s, 3'd0}), .O(o), .CO());
  FDRE last(.C(clk), .CE(1'b1), .R(1'b0), .D(o[3]), .Q(sum));
endmodule

module rams #(parameter N = 4) (input clk, we, input [9:0] wa, a, input [18*N-1:0] d, output [18*N-1:0] q);
  reg [9:0] ra;
  always @(posedge clk) ra <= a;
  genvar i;
  for (i = 0; i < N; i = i + 1) begin : g
    (* no_rw_check *) reg [17:0] words[0:1023];
    reg [17:0] read_q;
    always @(posedge clk) begin if (we) words[wa] <= d[18*i+:18]; read_q <= words[ra]; end
    assign q[18*i+:18] = read_q;
  end
endmodule

module latch(input en, d, output reg q);
  always @* if (en) q = d;
endmodule

module loop(input a, b, output y);
  wire back;
  LUT2 #(.INIT(4'h6)) first(.I0(a), .I1(back), .O(y));
  LUT2 #(.INIT(4'h6)) second(.I0(b), .I1(y), .O(back));
endmodule
)";

// One run of Yosys maps all the circuits, since starting it costs more than any of them.
class Mapped {
 public:
  static Mapped& instance() {
    static Mapped mapped;
    return mapped;
  }

  synth::Timing timing(const std::string& name) {
    return synth::analyze_timing(design_.at(name), library_);
  }

  synth::Area area(const std::string& name) const { return synth::count_area(design_.at(name)); }

  // The "Latest arrival time" of Yosys's own analysis, on a netlist read afresh.
  int sta(const std::string& name) const {
    yosys_.run("sta", "read_verilog -lib -specify +/xilinx/cells_sim.v\nread_json all.json\nsta " +
                          name + "\n");
    const auto log = sim::read_file(folder_ / "sta.log");
    const auto phrase = "Latest arrival time in '" + name + "' is ";
    REQUIRE(contains(log, phrase));
    return std::stoi(log.substr(log.find(phrase) + phrase.size()));
  }

 private:
  Mapped() {
    std::string top = "module all;\n";
    for (const std::string name :
         {"dsp_abp", "dsp_abmp", "dsp_abc", "dsp_series", "pre_adder", "block_ram", "lut_ram",
          "lut_ram_64", "single_port", "shifter", "async_reset", "reset_from_pin", "plain", "latch",
          "loop", "wires", "rams"}) {
      top.append("(* keep *) ").append(name).append(" ").append(name).append("();\n");
    }
    folder_.write("all.v", circuits + top + "endmodule\n");
    yosys_.run("map", "read_verilog all.v\n" + synth::synth_command(false) +
                          " -top all\ndelete =A:blackbox =A:whitebox\nwrite_json all.json\n");
    design_ = synth::read_design(folder_ / "all.json");
    design_["open_input"] = design_.at("plain");
    design_["open_input"].inputs.clear();
  }

  tb::TempDir folder_;
  synth::Yosys yosys_{tb::yosys(), folder_.path()};
  synth::CellLibrary library_{yosys_.cell_library()};
  synth::Design design_;
};

synth::Path critical_path(const std::string& name) {
  return Mapped::instance().timing(name).paths.at(0);
}

int delay(const std::string& name) { return critical_path(name).ps; }

// The delay of each wire on the path.
std::vector<int> wires_of(const synth::Path& path) {
  std::vector<int> delays;
  int before = 0;
  for (const auto& step : path.steps) {
    if (step.cell.starts_with("wire")) delays.push_back(step.ps - before);
    before = step.ps;
  }
  return delays;
}

synth::Area area(const std::string& name) { return Mapped::instance().area(name); }

std::string refusal(const std::string& name) {
  return tb::message_of([&] { delay(name); });
}

}  // namespace

TEST_CASE("the paths between a DSP's own registers limit the clock") {
  CHECK(delay("dsp_abp") == 3891);
  CHECK(delay("dsp_abmp") == 2155);
  CHECK(area("dsp_abmp").dsps == 1);
  CHECK(area("dsp_abmp").ffs == 0);
}

TEST_CASE("DSPs in series take 1.36 times the library's delays") {
  CHECK(area("dsp_series").dsps == 2);
  CHECK(Mapped::instance().sta("dsp_series") == 5691);
  CHECK(delay("dsp_series") == 7740);
}

TEST_CASE("the C register does not hide the multiplier") {
  CHECK(critical_path("dsp_abc").steps.at(0).cell == "DSP48E1(ABC) clock");
  CHECK(delay("dsp_abc") == 4015);  // 2,952 × 1.36
}

TEST_CASE("block RAM has a minimum period") {
  CHECK(delay("block_ram") == 2577);
  CHECK(area("block_ram").brams == 0.5);
}

TEST_CASE("LUT RAM launches a path from its write clock") {
  CHECK(critical_path("lut_ram").steps.at(0).cell == "RAM32M clock");
  CHECK(std::abs(delay("lut_ram") - 2500) < 100);
  CHECK(delay("lut_ram") == Mapped::instance().sta("lut_ram"));
}

TEST_CASE("the memories and pins that the library leaves without arcs are timed") {
  CHECK(delay("lut_ram_64") == 1161);
  CHECK(delay("single_port") == 1153 + 223 + 174 + 104);  // RAM, MUXF7, its exit, MUXF8
  CHECK(delay("shifter") == 1472);
}

TEST_CASE("memories and shift registers count as the LUTs that they occupy") {
  CHECK(area("lut_ram").luts == 3 * 4 + 18);  // three RAM32M, and the adder
  CHECK(area("lut_ram").ffs == 18);
  CHECK(area("lut_ram_64").luts == 4);
  CHECK(area("single_port").luts == 1 + 2 + 4);
  CHECK(area("shifter").luts == 4);
}

TEST_CASE("flip-flops with an asynchronous reset keep their arcs") {
  CHECK(delay("async_reset") == 764);
}

TEST_CASE("the worst endpoint counts with its set-up time, where sta misses it") {
  CHECK(Mapped::instance().sta("reset_from_pin") == 303);
  CHECK(delay("reset_from_pin") == 404);
}

TEST_CASE("plain logic has the delay that sta gives it") {
  const auto path = critical_path("plain");

  CHECK(area("plain").cells.contains("CARRY4"));
  CHECK(path.ps == Mapped::instance().sta("plain"));
  CHECK(path.steps.back().cell == "FDRE set-up of CE");
  CHECK(path.to.starts_with("held["));
}

TEST_CASE("the largest fan-out leaves out the clock") {
  const auto timing = Mapped::instance().timing("lut_ram_64");
  CHECK(timing.max_fanout == 3);  // a read address, on three ports of one RAM64M
  CHECK(timing.max_fanout_net.starts_with("ra["));
  CHECK(Mapped::instance().timing("lut_ram").max_fanout < area("lut_ram").ffs);
}

TEST_CASE("a routed wire takes longer the more pins it has, and one within a slice takes nothing") {
  const auto path = Mapped::instance().timing("wires").wired_paths.at(0);
  CHECK(wires_of(path) == std::vector{630, 630 + 3 * 150});
  CHECK(path.ps == delay("wires") + 630 + 1080);
}

TEST_CASE("a wire from or to a DSP takes longer, and so does one to many block RAMs") {
  // Into the first DSP's register, there is no wire; from it into the second, one.
  CHECK(wires_of(Mapped::instance().timing("dsp_series").wired_paths.at(0)) ==
        std::vector{630 + 500});
  CHECK(wires_of(Mapped::instance().timing("rams").wired_paths.at(0)) ==
        std::vector{630 + 2 * 150 + 1000});
  CHECK(Mapped::instance().timing("dsp_abmp").wired_paths.at(0).ps >= delay("dsp_abmp"));
}

TEST_CASE("what cannot be timed or trusted is refused") {
  CHECK(contains(refusal("pre_adder"), "USE_DPORT"));
  CHECK(contains(refusal("latch"), "no timing arcs for LDCE"));
  CHECK(contains(refusal("open_input"), "has no driver"));
  CHECK(contains(refusal("loop"), "combinational loop"));
}
