// A full-width Karatsuba multiplier for GF(2^M). It takes new operands in every cycle.
// The engines use pk_gf2m_matrix_multiplier instead.
//
// Latency: LATENCY cycles, from 0 (combinational) to 2. The first register is behind the schoolbook
// products, the second before the reduction.
`default_nettype none

module pk_gf2m_multiplier #(
    parameter integer M       = 163,
    parameter integer LATENCY = 0,
    // Rounds of Karatsuba. Each saves area and adds delay, which counts most without a register.
    parameter integer LEVELS  = M > 340 && LATENCY > 0 ? 4 : M > 170 ? 3 : M > 30 ? 2 : 1
) (
    input  wire         clk,
    input  wire [M-1:0] a,
    input  wire [M-1:0] b,
    output wire [M-1:0] product
);
  generate
    if (LATENCY < 0 || LATENCY > 2) begin : g_check
      ERROR_pk_gf2m_multiplier_LATENCY_is_not_0_1_or_2 error ();
    end
  endgenerate

  /* verilator tracing_off */
  wire [2*M-2:0] unreduced, staged;

  pk_gf2_karatsuba #(
      .BITS   (M),
      .LEVELS (LEVELS),
      .LATENCY(LATENCY > 0 ? 1 : 0)
  ) karatsuba (
      .clk    (clk),
      .a      (a),
      .b      (b),
      .product(unreduced)
  );

  pk_delay #(
      .WIDTH (2 * M - 1),
      .CYCLES(LATENCY > 1 ? 1 : 0)
  ) stage (
      .clk(clk),
      .in (unreduced),
      .out(staged)
  );

  pk_gf2m_reduce #(
      .M(M)
  ) reduction (
      .in (staged),
      .out(product)
  );
endmodule

`default_nettype wire
