// A full-width multiplier for GF(2^M), with its operand registers. Latency: two cycles.
//
// b passes a level of LUTs on the way into its register, and a does not.
`default_nettype none

module pk_koblitz_multiplier #(
    parameter integer M = 163
) (
    input  wire         clk,
    input  wire [M-1:0] a,
    input  wire [M-1:0] b,
    output wire [M-1:0] product
);
  reg  [M-1:0] a_q;
  wire [M-1:0] unused_b;
  always @(posedge clk) a_q <= a;

  pk_gf2m_matrix_multiplier #(.M(M), .LATENCY(1)) multiplier (
      .clk(clk), .load(1'b1), .clear(1'b0), .next_b(b), .a(a_q), .b(unused_b), .product(product)
  );
endmodule

`default_nettype wire
