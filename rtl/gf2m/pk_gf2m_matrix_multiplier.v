// a * b in GF(2^M), as b's matrix times a. It takes new operands in every cycle.
//
// b is a register within: `load` gives it `next_b`, and `clear` overrides that with 0. The way into it
// has one level of LUTs, which stands for the reduction. So give a the factor that comes late.
//
// Latency: LATENCY cycles from a and b, 0 (combinational) or 1.
`default_nettype none

module pk_gf2m_matrix_multiplier #(
    parameter integer M       = 163,
    parameter integer LATENCY = 0,
    // Rounds of halving. Each saves area, and every second one adds two levels of LUTs.
    parameter integer LEVELS  = M > 340 ? 4 : M > 170 ? 3 : M > 30 ? 2 : 1
) (
    input  wire         clk,
    input  wire         load,
    input  wire         clear,
    input  wire [M-1:0] next_b,
    input  wire [M-1:0] a,
    output wire [M-1:0] b,
    output wire [M-1:0] product
);
  /* verilator tracing_off */
  wire [2*M-2:0] diagonals;
  wire [M-1:0] first, second;

  pk_gf2m_matrix #(.M(M)) matrix (.clk(clk), .load(load), .clear(clear), .word(next_b), .diagonals(diagonals));
  pk_gf2m_linear #(.M(M), .MAP("column")) factor (.in(diagonals[M-1+:M]), .out(b));

  pk_gf2_toeplitz #(.BITS(M), .LEVELS(LEVELS), .LATENCY(LATENCY)) toeplitz (
      .clk(clk), .v(a), .diagonals(diagonals), .first(first), .second(second)
  );
  pk_gf2m_linear #(.M(M), .MAP("column")) result (.in(first ^ second), .out(product));
endmodule

`default_nettype wire
