// The sum of a few bits over GF(2). Combinational.
`default_nettype none

// Up to six are one LUT, whose terms synthesis cannot share with other sums at the cost of a level.
(* keep_hierarchy = "yes" *)
module pk_gf2_parity #(
    parameter integer TERMS = 6
) (
    input  wire [TERMS-1:0] terms,
    output wire             sum
);
  /* verilator tracing_off */
  assign sum = ^terms;
endmodule

`default_nettype wire
