// The sum of three neighbouring columns of a Toeplitz matrix over GF(2), each times its bit of v.
// Combinational.
//
// Each bit fills one six-input LUT; the module's boundary keeps synthesis from packing them worse.
`default_nettype none

(* keep_hierarchy = "yes" *)
module pk_gf2_three_columns #(
    parameter integer ROWS = 41
) (
    input  wire [     2:0] v,
    input  wire [ROWS+1:0] diagonals,
    output wire [ROWS-1:0] sum
);
  /* verilator tracing_off */
  assign sum = (diagonals[2+:ROWS] & {ROWS{v[0]}}) ^ (diagonals[1+:ROWS] & {ROWS{v[1]}})
      ^ (diagonals[0+:ROWS] & {ROWS{v[2]}});
endmodule

`default_nettype wire
