// The systolic Montgomery multiplier (MontMult): x*y/R mod m, with R = 2^(WORDS*WORD_BITS).
//
// An MMC, a CU and a row of one IPE, WORDS - 2 GPEs and one FPE, on WORDS + 2 multipliers.
// There is no final subtraction: for odd m < R/4 and x, y < 2m, the result is below 2m.
//
// Operands and results are skewed by one cycle a word. With `start` in cycle 0 and n = WORDS:
//
//   word i of x       is read from `x_word` in cycle 3i; `x_index` is i from a cycle before
//   word j of y, m    must hold from cycle j to cycle 3n + j
//   word j of result  is valid in cycle 3n + 2 + j
//
// So the next product may start in cycle 3n + 2, the one after `finishing`, and take this
// result as either operand. Timing does not depend on data.
`default_nettype none

module pk_systolic_multiplier #(
    parameter integer WORDS     = 65,  // at least 2
    parameter integer WORD_BITS = 16   // 2 to 17, which is what one DSP48E1 holds
) (
    input  wire                       clk,
    input  wire                       rst,
    input  wire                       start,
    output wire [  $clog2(WORDS)-1:0] x_index,
    input  wire [      WORD_BITS-1:0] x_word,
    input  wire [WORDS*WORD_BITS-1:0] y,
    input  wire [WORDS*WORD_BITS-1:0] m,
    input  wire [      WORD_BITS-1:0] m_prime,    // -1/m mod 2^WORD_BITS
    output wire                       step,       // cycle 3i + 2: word i of x enters the row
    output wire                       first,      // with `step`: i is 0
    output wire                       inexact,    // m' has proved wrong
    output wire                       finishing,
    output wire [WORDS*WORD_BITS-1:0] result
);
  generate
    if (WORDS < 2) begin : g_check_words
      ERROR_pk_systolic_multiplier_WORDS_below_2 error ();
    end
    if (WORD_BITS < 2 || WORD_BITS > 17) begin : g_check_word_bits
      ERROR_pk_systolic_multiplier_WORD_BITS_not_2_to_17 error ();
    end
  endgenerate

  localparam integer K = WORD_BITS;
  localparam integer TOP = WORDS - 1;

  // Entry j is what element j reads.
  wire         enable[0:TOP];
  wire         is_first[0:TOP];
  wire [K-1:0] x[0:TOP];
  wire [K-1:0] u[0:TOP];
  wire [K-1:0] a[0:TOP];
  wire [  K:0] carry[1:TOP];

  pk_systolic_mmc #(
      .WORDS    (WORDS),
      .WORD_BITS(K)
  ) mmc (
      .clk      (clk),
      .rst      (rst),
      .start    (start),
      .index    (x_index),
      .x_in     (x_word),
      .x_out    (x[0]),
      .enable   (enable[0]),
      .first    (is_first[0]),
      .finishing(finishing)
  );

  pk_systolic_cu #(
      .WORD_BITS(K)
  ) cu (
      .clk       (clk),
      .m_prime   (m_prime),
      .x         (x[0]),
      .y0        (y[K-1:0]),
      .accumulate(enable[0]),
      .first     (is_first[0]),
      .a0        (a[0]),
      .u         (u[0])
  );

  pk_systolic_ipe #(
      .WORD_BITS(K)
  ) ipe (
      .clk       (clk),
      .rst       (rst),
      .y         (y[K-1:0]),
      .m         (m[K-1:0]),
      .enable_in (enable[0]),
      .first_in  (is_first[0]),
      .x_in      (x[0]),
      .u_in      (u[0]),
      .inexact   (inexact),
      .enable_out(enable[1]),
      .first_out (is_first[1]),
      .x_out     (x[1]),
      .u_out     (u[1]),
      .carry_out (carry[1]),
      .a_in      (a[0])
  );

  genvar j;
  generate
    for (j = 1; j < TOP; j = j + 1) begin : g_row
      pk_systolic_gpe #(
          .WORD_BITS(K)
      ) gpe (
          .clk       (clk),
          .rst       (rst),
          .y         (y[j*K+:K]),
          .m         (m[j*K+:K]),
          .enable_in (enable[j]),
          .first_in  (is_first[j]),
          .x_in      (x[j]),
          .u_in      (u[j]),
          .carry_in  (carry[j]),
          .a_out     (a[j-1]),
          .enable_out(enable[j+1]),
          .first_out (is_first[j+1]),
          .x_out     (x[j+1]),
          .u_out     (u[j+1]),
          .carry_out (carry[j+1]),
          .a_in      (a[j])
      );
    end

    for (j = 0; j < WORDS; j = j + 1) begin : g_result
      assign result[j*K+:K] = a[j];
    end
  endgenerate

  pk_systolic_fpe #(
      .WORD_BITS(K)
  ) fpe (
      .clk      (clk),
      .rst      (rst),
      .y        (y[TOP*K+:K]),
      .m        (m[TOP*K+:K]),
      .enable_in(enable[TOP]),
      .first_in (is_first[TOP]),
      .x_in     (x[TOP]),
      .u_in     (u[TOP]),
      .carry_in (carry[TOP]),
      .a_out    (a[TOP-1]),
      .a_top    (a[TOP])
  );

  assign step  = enable[0];
  assign first = is_first[0];

  // For `make bench` (sim/model/meter.h). A word of x causes two products in each element and in the CU,
  // which are all counted when it enters the row.
  wire [31:0] meter_busy  /* verilator public_flat_rd */;
  wire [31:0] meter_units  /* verilator public_flat_rd */;
  assign meter_busy  = step ? 2 * (WORDS + 1) : 0;
  assign meter_units = WORDS + 2;
endmodule

`default_nettype wire
