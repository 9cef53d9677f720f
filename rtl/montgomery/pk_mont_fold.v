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
    /* verilator lint_off UNUSEDSIGNAL */  // without CURVE25519
    input  wire         is_25519,
    /* verilator lint_on UNUSEDSIGNAL */
    input  wire [531:0] u, v,
    output reg  [262:0] word
);
  /* verilator tracing_off */
  localparam integer WIDTH = 263;
  localparam [WIDTH-1:0] ZERO = 0;

  reg [16*33-1:0] parts_q;
  /* verilator lint_off UNUSEDSIGNAL */  // P-256 needs 16 bits
  reg [19:0] top_part_q;
  /* verilator lint_on UNUSEDSIGNAL */
  wire [260:0] p256_x, p256_y, p256_z;
  wire [WIDTH-1:0] x_2, y_2, z_2, sum, carry, resolved;
  wire unused_carry;

  pk_mont_fold_rows add (parts_q, top_part_q[15:0], p256_x, p256_y, p256_z);

  genvar i;
  generate
    for (i = 0; i < 16; i = i + 1) begin : g_part
      always @(posedge clk) parts_q[33*i+:33] <= {1'b0, u[32*i+:32]} + {1'b0, v[32*i+:32]};
    end

    // Each prime has registers of its own for its three rows, and the other's are reset. Choosing
    // between them then takes no level of LUTs.
    if (CURVE25519 != 0) begin : g_both
      wire [WIDTH-1:0] x, y, z;
      pk_mont_fold_25519 add_25519 (parts_q, top_part_q, x, y, z);

      for (i = 0; i < 3; i = i + 1) begin : g_row
        wire [WIDTH-1:0] first, second;
        reg [WIDTH-1:0] first_q, second_q;
        pk_mont_select #(WIDTH) take_first (
            clk, !is_25519, {2'd0, i == 0 ? p256_x : i == 1 ? p256_y : p256_z}, ZERO, first
        );
        pk_mont_select #(WIDTH) take_second (clk, is_25519, i == 0 ? x : i == 1 ? y : z, ZERO, second);
        always @(posedge clk) begin
          first_q  <= first;
          second_q <= second;
        end
      end
      assign x_2 = g_row[0].first_q | g_row[0].second_q;
      assign y_2 = g_row[1].first_q | g_row[1].second_q;
      assign z_2 = g_row[2].first_q | g_row[2].second_q;
    end else begin : g_p256
      reg [260:0] x_q, y_q, z_q;
      always @(posedge clk) {x_q, y_q, z_q} <= {p256_x, p256_y, p256_z};
      assign {x_2, y_2, z_2} = {2'd0, x_q, 2'd0, y_q, 2'd0, z_q};
    end
  endgenerate

  pk_mont_add3 #(WIDTH) merge (x_2, y_2, z_2, sum, carry);
  pk_mont_resolve #(WIDTH) resolve (clk, sum, carry, 1'b0, resolved, unused_carry);

  always @(posedge clk) begin
    top_part_q <= u[531:512] + v[531:512];
    word <= resolved;
  end
endmodule

`default_nettype wire
