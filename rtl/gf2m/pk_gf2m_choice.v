// One of four words. Combinational.
//
// The choice is one LUT a bit. Some words arrive late in the cycle, from modules whose delay
// synthesis does not see; this module's boundary keeps any other logic from getting behind them.
`default_nettype none

(* keep_hierarchy = "yes" *)
module pk_gf2m_choice #(
    parameter integer M = 163
) (
    input  wire [  1:0] source,
    input  wire [M-1:0] word0,
    input  wire [M-1:0] word1,
    input  wire [M-1:0] word2,
    input  wire [M-1:0] word3,
    output wire [M-1:0] value
);
  /* verilator tracing_off */
  assign value = source[1] ? (source[0] ? word3 : word2) : (source[0] ? word1 : word0);
endmodule

`default_nettype wire
