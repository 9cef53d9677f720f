// Reduces a sum of products without a multiplication: modulo P-256's prime,
// 2^256 - 2^224 + 2^192 + 2^96 - 1, or modulo 2^255 - 19. Latency: four cycles. One sum a cycle.
//
//                                          P-256          2^255 - 19
//   in    s = u + v modulo 2^532, signed   |s| < 2^526    |s| < 2^530
//   out   `word`, congruent to s           below 20*2^256 below 79*2^256
//
// s is cut into parts s_0 to s_16, at every 32 bits. Each part is the sum of u's and v's bits there,
// so s_0 to s_15 are below 2^33 and no carry crosses. s_16 is a signed number of 16 or 20 bits, since
// the parts below it come to less than 2^514.
//
// Modulo P-256's prime, each 2^(32i) is a sum of 2^(32j) for j < 8, with coefficients from -4 to 5.
// Column j therefore adds a few parts, shifted. A negative one is added as its complement, and s_16
// with its sign bit flipped, so that no row is ever negative. One constant below p takes those
// offsets away again. The coefficients' magnitudes come to at most 9 in any column, and 5 more for
// s_16; pk_mont_fold_rows checks its table against the first figure. So whatever u and v are,
// word < (9*2^33 + 5*2^16)*(2^224 + 2^193) + p < 20*2^256.
//
// Modulo 2^255 - 19, word < 39*2^257 + 1444*2^20 + p < 79*2^256: see pk_mont_fold_25519.
//
// A product of two words is below 2^521 or 2^525, so a sum of up to 16 of them, each perhaps doubled,
// is a valid input again. The assembler allows no more. Nothing is reduced fully here: a Montgomery
// product does that.
`default_nettype none

module pk_mont_fold #(
    parameter integer CURVE25519 = 1  // without it, the prime is always P-256's
) (
    input  wire         clk,
    input  wire         is_25519,
    input  wire [531:0] u, v,
    output reg  [262:0] word
);
  /* verilator tracing_off */
  localparam integer WIDTH = 263, PRIMES = CURVE25519 != 0 ? 2 : 1;

  reg [16*33-1:0] parts_q;
  /* verilator lint_off UNUSEDSIGNAL */  // P-256 needs 16 bits
  wire [19:0] top_part = u[531:512] + v[531:512];
  /* verilator lint_on UNUSEDSIGNAL */

  genvar i, row;
  generate
    for (i = 0; i < 16; i = i + 1) begin : g_part
      always @(posedge clk) parts_q[33*i+:33] <= {1'b0, u[32*i+:32]} + {1'b0, v[32*i+:32]};
    end

    // Each prime has adders of its own, and the other's rows are reset. Choosing between the two then
    // takes no level of LUTs.
    for (i = 0; i < PRIMES; i = i + 1) begin : g_prime
      localparam integer BITS = i == 0 ? 261 : WIDTH;
      wire [BITS-1:0] x, y, z, sum, carry;
      wire [WIDTH-1:0] resolved;
      wire unused_carry;

      // s_16 has many readers, so each prime has a copy.
      localparam integer TOP_BITS = i == 0 ? 16 : 20;
      (* keep = "true" *) reg [TOP_BITS-1:0] top_part_q;
      (* keep *) always @(posedge clk) top_part_q <= top_part[TOP_BITS-1:0];

      if (i == 0) begin : g_p256
        pk_mont_fold_rows add (parts_q, top_part_q, x, y, z);
        assign resolved[WIDTH-1:BITS] = 0;
      end else begin : g_25519
        pk_mont_fold_25519 add (parts_q, top_part_q, x, y, z);
      end

      for (row = 0; row < 3; row = row + 1) begin : g_row
        wire [BITS-1:0] row_q;
        pk_mont_gate #(BITS) take (
            clk, PRIMES == 1 || is_25519 == (i == 1), row == 0 ? x : row == 1 ? y : z, row_q
        );
      end

      pk_mont_add3 #(BITS) merge (g_row[0].row_q, g_row[1].row_q, g_row[2].row_q, sum, carry);
      pk_mont_resolve #(BITS) resolve (clk, sum, carry, 1'b0, resolved[BITS-1:0], unused_carry);
    end
  endgenerate

  always @(posedge clk) word <= g_prime[0].resolved | g_prime[PRIMES-1].resolved;
endmodule

`default_nettype wire
