// The `paper` Montgomery engine: a systolic multiplier and a square-and-multiply-always
// exponentiator on WORDS + 2 multipliers. Below, n = WORDS and R = 2^(n*WORD_BITS).
//
//   req_power  rsp_result                        operands    cycles
//   0          a*b/R mod m, or that plus m       a, b < 2m   4n + 4
//   1          a^exponent mod m, fully reduced   a < m       (2t + 2)(3n + 2) + n + 2
//
// t is `req_exponent_bits`; the exponent's bits from t up are not read. The host supplies m' and,
// for a power, R mod m and R^2 mod m. The request's pins are read in the accepting cycle only.
//
// A refusal has `rsp_result` 0 and, but for the last, takes 4n + 4 cycles. In order of priority:
//   out_of_range  m >= R/4
//   bad_modulus   m is even, or 1
//   out_of_range  an operand or R mod m is too large, or t > EXPONENT_BITS
//   bad_input     a wrong m' would have spoilt the result
// The cycles of a request that is served depend on `req_power` and t alone.
`default_nettype none

module pk_montgomery_paper #(
    parameter integer WORDS         = 65,                // at least 2
    parameter integer WORD_BITS     = 16,                // 2 to 17
    parameter integer EXPONENT_BITS = WORDS * WORD_BITS  // at least 2
) (
    input  wire                               clk,
    (* X_INTERFACE_INFO = "xilinx.com:signal:reset:1.0 rst RST",
       X_INTERFACE_PARAMETER = "POLARITY ACTIVE_HIGH" *)
    input  wire                               rst,
    input  wire                               req_valid,
    output wire                               req_ready,
    input  wire                               req_power,
    input  wire [        WORDS*WORD_BITS-1:0] req_a,
    input  wire [        WORDS*WORD_BITS-1:0] req_b,
    input  wire [          EXPONENT_BITS-1:0] req_exponent,
    input  wire [$clog2(EXPONENT_BITS+1)-1:0] req_exponent_bits,
    input  wire [        WORDS*WORD_BITS-1:0] req_m,
    input  wire [              WORD_BITS-1:0] req_m_prime,        // -1/m mod 2^WORD_BITS
    input  wire [        WORDS*WORD_BITS-1:0] req_r_mod_m,
    input  wire [        WORDS*WORD_BITS-1:0] req_r2_mod_m,
    output wire                               rsp_valid,
    input  wire                               rsp_ready,
    output wire [                        2:0] rsp_status,
    output wire [        WORDS*WORD_BITS-1:0] rsp_result,
    output wire                               product_start       // one cycle for each product
);
  generate
    if (EXPONENT_BITS < 2) begin : g_check
      ERROR_pk_montgomery_paper_EXPONENT_BITS_below_2 error ();
    end
  endgenerate

  wire [WORDS*WORD_BITS-1:0] y, m, result;
  wire [WORD_BITS-1:0] x_word, s0_word, s1_word, m_word;
  wire [$clog2(WORDS)-1:0] index;
  wire [2:0] write;
  wire [1:0] y_source, s_below_bound, s_is_bound;
  wire x_source, s0_written, clear_s0;
  wire step, first, finishing, inexact;
  wire unreduced, m_too_long, m_is_bad;

  wire load = req_valid && req_ready;

  reg [WORD_BITS-1:0] m_prime_q;
  always @(posedge clk) if (load) m_prime_q <= req_m_prime;

  pk_systolic_control #(
      .EXPONENT_BITS(EXPONENT_BITS)
  ) control (
      .clk              (clk),
      .rst              (rst),
      .req_valid        (req_valid),
      .req_ready        (req_ready),
      .req_power        (req_power),
      .req_exponent     (req_exponent),
      .req_exponent_bits(req_exponent_bits),
      .rsp_valid        (rsp_valid),
      .rsp_ready        (rsp_ready),
      .rsp_status       (rsp_status),
      .start            (product_start),
      .finishing        (finishing),
      .inexact          (inexact),
      .x_source         (x_source),
      .y_source         (y_source),
      .write            (write),
      .s0_written       (s0_written),
      .clear_s0         (clear_s0),
      .unreduced        (unreduced),
      .m_too_long       (m_too_long),
      .m_is_bad         (m_is_bad),
      .s_below_bound    (s_below_bound),
      .s_is_bound       (s_is_bound)
  );

  pk_systolic_registers #(
      .WORDS    (WORDS),
      .WORD_BITS(WORD_BITS)
  ) registers (
      .clk       (clk),
      .rst       (rst),
      .load      (load),
      .s0_in     (req_power ? req_r_mod_m : req_b),
      .s1_in     (req_a),
      .x_mont_in (req_r2_mod_m),
      .m_in      (req_m),
      .clear_s0  (clear_s0),
      .s0        (rsp_result),
      .m         (m),
      .y_source  (y_source),
      .y         (y),
      .write     (write),
      .result    (result),
      .s0_written(s0_written),
      .index     (index),
      .s0_word   (s0_word),
      .s1_word   (s1_word),
      .m_word    (m_word),
      .x_source  (x_source),
      .x_word    (x_word)
  );

  pk_systolic_multiplier #(
      .WORDS    (WORDS),
      .WORD_BITS(WORD_BITS)
  ) mont_mult (
      .clk      (clk),
      .rst      (rst),
      .start    (product_start),
      .x_index  (index),
      .x_word   (x_word),
      .y        (y),
      .m        (m),
      .m_prime  (m_prime_q),
      .step     (step),
      .first    (first),
      .inexact  (inexact),
      .finishing(finishing),
      .result   (result)
  );

  pk_systolic_checks #(
      .WORD_BITS(WORD_BITS)
  ) checks (
      .clk          (clk),
      .step         (step),
      .first        (first),
      .unreduced    (unreduced),
      .s0_word      (s0_word),
      .s1_word      (s1_word),
      .m_word       (m_word),
      .m_too_long   (m_too_long),
      .m_is_bad     (m_is_bad),
      .s_below_bound(s_below_bound),
      .s_is_bound   (s_is_bound)
  );
endmodule

`default_nettype wire
