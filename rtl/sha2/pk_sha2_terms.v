// The terms that a round makes of three working variables: Σ0 and Maj of a, b and c, or Σ1 and Ch of
// e, f and g. Both are 0 while `passes`. It is mapped by itself, so that it is one level of LUTs.
`default_nettype none

(* keep_hierarchy = "yes" *)
module pk_sha2_terms #(
    parameter integer WORD = 32,  // or 64
    parameter integer OF_E = 0
) (
    input  wire            passes,
    input  wire [WORD-1:0] x, y, z,
    input  wire [WORD-1:0] ahead,
    output wire [WORD-1:0] sigma,
    output wire [WORD-1:0] differs  // where Maj or Ch differs from `ahead`
);
  /* verilator tracing_off */
  localparam integer P = WORD == 32 ? (OF_E != 0 ? 6 : 2) : (OF_E != 0 ? 14 : 28);
  localparam integer Q = WORD == 32 ? (OF_E != 0 ? 11 : 13) : (OF_E != 0 ? 18 : 34);
  localparam integer R = WORD == 32 ? (OF_E != 0 ? 25 : 22) : (OF_E != 0 ? 41 : 39);

  wire [WORD-1:0] runs = {WORD{!passes}};
  assign sigma = runs & ({x[P-1:0], x[WORD-1:P]} ^ {x[Q-1:0], x[WORD-1:Q]} ^ {x[R-1:0], x[WORD-1:R]});
  assign differs = ahead ^ runs & (OF_E != 0 ? x & y | ~x & z : x & y | x & z | y & z);
endmodule

`default_nettype wire
