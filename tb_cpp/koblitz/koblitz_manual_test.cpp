// The manual's instance of pk_koblitz under Icarus Verilog, where any use of an unset register
// shows as x.
#include <fmt/format.h>

#include "tb_cpp/koblitz/koblitz_support.h"
#include "tb_cpp/support/manual.h"
#include "tb_cpp/support/process.h"

using golden::Int;
using golden::Point;

namespace {

// Sends a few requests through `instance`, and compares the responses.
void simulate(const golden::BinaryCurve& curve, const std::string& instance, int requests) {
  const Point& g = curve.generator;
  std::string calls;
  std::string expected;
  for (int i = 0; i < requests; ++i) {
    const Int k = tb::random_bits(7);
    const Int l = tb::random_bits(7);
    const Point q = curve.multiply(tb::random_int(1, 22), g);
    const Point sum = curve.add(curve.multiply(k, g), curve.multiply(l, q));
    std::string operands;
    for (const Int& value : {k, g.x, g.y, l, q.x, q.y}) operands += ", 192'd" + value.get_str();
    calls += "request(" + operands.substr(2) + ");\n";
    expected += fmt::format("0 {:d} {} {}\n", sum.infinity, sum.x.get_str(), sum.y.get_str());
  }

  const tb::TempDir scratch;
  const auto bench = scratch.write("bench.v", fmt::format(R"(
module bench;
  localparam M = {};
  reg clk = 0, rst = 1, req_valid = 0, rsp_ready = 1;
  reg [32*((M+31)/32)-1:0] k, px, py, l, qx, qy;
  wire req_ready, rsp_valid, infinity;
  wire [2:0] status;
  wire [M-1:0] x, y;
  {}
  initial repeat (100000) #1 clk = !clk;

  task request(input [191:0] a, b, c, d, e, f);
    begin
      k = a; px = b; py = c; l = d; qx = e; qy = f; req_valid = 1;
      @(negedge clk) req_valid = 0;
      while (rsp_valid !== 1) @(negedge clk);
      $display("%0d %0d %0d %0d", status, infinity, x, y);
      @(negedge clk);
    end
  endtask

  initial begin
    @(posedge clk) @(negedge clk) rst = 0;
    {}
    $finish(0);
  end
endmodule
)",
                                                          curve.bits(), instance, calls));
  std::vector<std::string> command{"iverilog", "-g2005", "-o", scratch / "bench", bench};
  for (const std::string folder : {"common", "gf2m", "koblitz", "koblitz/fast", "koblitz/paper"}) {
    command.insert(command.end(), {"-y", "rtl/" + folder});
  }
  const auto compiled = tb::run(command);
  CAPTURE(instance);
  REQUIRE(compiled.err.empty());
  CHECK(tb::run({"vvp", "-n", scratch / "bench"}).out == expected);
}

}  // namespace

TEST_CASE("the manual's instance of the Koblitz engine compiles as it stands") {
  simulate(golden::binary_curve("K-163"), tb::example("docs/koblitz.md", "verilog"), 0);
}

TEST_CASE("the manual's instance of the Koblitz engine works from an unknown state") {
  const auto [a, profile, recoding] = GENERATE(table<int, std::string, std::string>({
      {1, "fast", "jtdfe"},
      {0, "lean", "jtdfe"},
      {0, "fast", "wtnaf"},
      {1, "paper", "jtdfe"},
  }));
  const std::string instance = tb::example("docs/koblitz.md", "verilog");
  simulate(tb::tiny_koblitz_curve(a),
           fmt::format(R"(pk_koblitz #(.M(M), .PROFILE("{}"), .RECODING("{}")) {})", profile,
                       recoding, instance.substr(instance.find("engine ("))),
           4);
}
