// An operand register of a GF(2^M) datapath. `load` gives it the word that `source` names, and
// `clear` overrides that with 0. With PAIR, sources 2 and 3 are both the sum of those two words.
//
// The choice is one LUT a bit. Some words arrive late in the cycle, from modules whose delay
// synthesis does not see; this module's boundary keeps any other logic from getting behind them.
`default_nettype none

(* keep_hierarchy = "yes" *)
module pk_gf2m_operand #(
    parameter integer M    = 163,
    parameter integer PAIR = 0
) (
    input  wire         clk,
    input  wire         load,
    input  wire         clear,
    input  wire [  1:0] source,
    input  wire [M-1:0] word0,
    input  wire [M-1:0] word1,
    input  wire [M-1:0] word2,
    input  wire [M-1:0] word3,
    output reg  [M-1:0] value
);
  /* verilator tracing_off */
  wire [M-1:0] upper = PAIR != 0 ? word2 ^ word3 : source[0] ? word3 : word2;

  always @(posedge clk) begin
    if (clear) value <= {M{1'b0}};
    else if (load) value <= source[1] ? upper : source[0] ? word1 : word0;
  end
endmodule

`default_nettype wire
