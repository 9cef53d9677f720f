// Reduces a sum of products modulo P-256's prime, p = 2^256 - 2^224 + 2^192 + 2^96 - 1, without a
// multiplication. Latency: four cycles. One sum a cycle.
//
//   in    s = u + v modulo 2^528, a signed number with |s| < 2^526
//   out   `word`, congruent to s, with 0 <= word < 2^261
//
// s is cut into parts s_0 to s_16, at every 32 bits. Each part is the sum of u's and v's bits there,
// so s_0 to s_15 are below 2^33 and no carry crosses. s_16 is a signed number of 16 bits, since the
// parts below it come to less than 2^514. Modulo p, each 2^(32i) is a sum of 2^(32j) for j < 8, with
// coefficients from -4 to 5. Column j therefore adds a few parts, shifted. A negative one is added
// as its complement, and s_16 with its sign bit flipped, so that no row is ever negative. One
// constant below p takes those offsets away again.
//
// The bounds. The coefficients' magnitudes come to at most 9 in any column, and 5 more for s_16.
// So word < (9*2^33 + 5*2^16)*(2^224 + 2^193) + p < 20*2^256 < 2^261, whatever u and v are.
// A product of two such words is below 2^521, so a sum of up to 16 of them, each perhaps doubled,
// is a valid input again. The assembler allows no more, and pk_mont_fold_rows checks its table
// against the first figure. Nothing is reduced fully here: a Montgomery product does that.
`default_nettype none

module pk_mont_fold (
    input  wire         clk,
    input  wire [527:0] u, v,
    output reg  [260:0] word
);
  /* verilator tracing_off */
  localparam integer WIDTH = 261;

  reg [16*33-1:0] parts_q;
  reg [15:0] top_part_q;
  reg [WIDTH-1:0] x_q, y_q, z_q;
  wire [WIDTH-1:0] x, y, z, sum, carry, resolved;
  wire unused_carry;

  pk_mont_fold_rows add (parts_q, top_part_q, x, y, z);
  pk_mont_add3 #(WIDTH) merge (x_q, y_q, z_q, sum, carry);
  pk_mont_resolve #(WIDTH) resolve (clk, sum, carry, 1'b0, resolved, unused_carry);

  genvar i;
  generate
    for (i = 0; i < 16; i = i + 1) begin : g_part
      always @(posedge clk) parts_q[33*i+:33] <= {1'b0, u[32*i+:32]} + {1'b0, v[32*i+:32]};
    end
  endgenerate

  always @(posedge clk) begin
    top_part_q <= u[527:512] + v[527:512];
    x_q <= x;
    y_q <= y;
    z_q <= z;
    word <= resolved;
  end
endmodule

`default_nettype wire
