// The exponentiator's block Control: left-to-right square-and-multiply-always.
//
//   ENTER     x~   = MontMult(S[1], x~)      S[1] holds the base and x~ holds R^2; b = 0
//   for each bit of the exponent, from the top:
//   SQUARE    S[0] = MontMult(S[b], S[b])
//   MULTIPLY  S[1] = MontMult(S[0], x~)      then b = the bit
//   LEAVE     S[0] = MontMult(S[b], 1)       and S[0] = 0 if that gave m
//
// A lone PRODUCT is S[0] = MontMult(S[1], S[0]). Each product starts in the cycle after the one
// before is `finishing`. A request is refused at the end of its first product, or of the one that
// shows m' to be wrong. Timing depends on `req_power`, `req_exponent_bits` and a refusal alone.
`default_nettype none

// Mapped by itself, it is as shallow as can be. Beside the DSPs, it would be as slow as they are.
(* keep_hierarchy = "yes" *)
module pk_systolic_control #(
    parameter integer EXPONENT_BITS = 1024  // at least 2
) (
    input  wire                               clk,
    input  wire                               rst,
    input  wire                               req_valid,
    output wire                               req_ready,
    input  wire                               req_power,
    input  wire [          EXPONENT_BITS-1:0] req_exponent,
    input  wire [$clog2(EXPONENT_BITS+1)-1:0] req_exponent_bits,
    output wire                               rsp_valid,
    input  wire                               rsp_ready,
    output reg  [                        2:0] rsp_status,
    // pk_systolic_multiplier
    output reg                                start,
    input  wire                               finishing,
    input  wire                               inexact,
    // pk_systolic_registers
    output reg                                x_source,
    output reg  [                        1:0] y_source,
    output reg  [                        2:0] write,
    input  wire                               s0_written,
    output wire                               clear_s0,
    // pk_systolic_checks
    output wire                               unreduced,
    input  wire                               m_too_long,
    input  wire                               m_is_bad,
    input  wire [                        1:0] s_below_bound,
    input  wire [                        1:0] s_is_bound
);
  localparam [2:0] IDLE = 0, PRODUCT = 1, ENTER = 2, SQUARE = 3, MULTIPLY = 4, LEAVE = 5;
  localparam [2:0] DRAIN = 6, RESPOND = 7;
  localparam [2:0] OK = 0, OUT_OF_RANGE = 1, BAD_MODULUS = 4, BAD_INPUT = 6;
  localparam [1:0] S0 = 0, S1 = 1, X_MONT = 2, ONE = 3;

  reg [2:0] state_q, state_d;  // a refusal overrides state_d
  reg loaded_q;  // the cycle after a request, in which word 0 is fetched
  reg b_q;  // S[b] holds the power so far
  reg inexact_q;
  reg zero_q;  // the response's value is 0

  wire exponent_bit, none_left, too_many;
  wire accept = req_valid && req_ready;
  wire checking = state_q == PRODUCT || state_q == ENTER;
  wire exponent_too_long = state_q == ENTER && too_many;

  pk_systolic_exponent #(.BITS(EXPONENT_BITS)) bits (
      .clk(clk), .load(accept), .exponent(req_exponent), .length(req_exponent_bits),
      .step(finishing && state_q == SQUARE), .bit_at_count(exponent_bit), .none_left(none_left),
      .too_many(too_many)
  );

  reg [2:0] verdict;
  always @* begin
    if (checking && m_too_long) verdict = OUT_OF_RANGE;
    else if (checking && m_is_bad) verdict = BAD_MODULUS;
    else if (checking && (!(&s_below_bound) || exponent_too_long)) verdict = OUT_OF_RANGE;
    else if (inexact_q || inexact) verdict = BAD_INPUT;
    else verdict = OK;
  end

  always @* begin
    state_d = state_q;
    case (state_q)
      IDLE: if (req_valid) state_d = req_power ? ENTER : PRODUCT;
      ENTER, MULTIPLY: if (finishing) state_d = none_left ? LEAVE : SQUARE;
      SQUARE: if (finishing) state_d = MULTIPLY;
      PRODUCT, LEAVE: if (finishing) state_d = DRAIN;
      DRAIN: if (s0_written) state_d = RESPOND;
      RESPOND: if (rsp_ready) state_d = IDLE;
    endcase
  end

  wire refused = finishing && (inexact || inexact_q ||
                               checking && (m_too_long || m_is_bad || !(&s_below_bound)) || exponent_too_long);
  wire last = refused || state_q == PRODUCT || state_q == LEAVE;
  wire b_d = !accept && (finishing && state_q == MULTIPLY ? exponent_bit : b_q);

  // The sources come straight from registers, since a DSP follows them in the same cycle.
  always @(posedge clk) begin
    b_q <= b_d;
    x_source <= state_d == PRODUCT || state_d == ENTER || (state_d != MULTIPLY && b_d);
    case (state_d)
      ENTER, MULTIPLY: y_source <= X_MONT;
      SQUARE: y_source <= b_d ? S1 : S0;
      LEAVE: y_source <= ONE;
      default: y_source <= S0;
    endcase
  end

  wire [2:0] destination = last || state_q == SQUARE ? 3'b001 : state_q == ENTER ? 3'b100 : 3'b010;

  always @(posedge clk) begin
    if (rst) begin
      state_q <= IDLE;
      {loaded_q, start, write} <= 0;
    end else begin
      state_q <= refused ? DRAIN : state_d;
      loaded_q <= accept;
      start <= loaded_q || (finishing && !last);
      write <= finishing ? destination : 3'b000;
    end

    if (inexact) inexact_q <= 1'b1;

    if (accept) begin
      inexact_q <= 1'b0;
    end else if (finishing) begin
      rsp_status <= verdict;
      // S[b] < 2m, so leaving Montgomery form gives m exactly when S[b] is m.
      zero_q <= refused || (state_q == LEAVE && s_is_bound[b_q]);
    end
  end

  assign req_ready = state_q == IDLE;
  assign rsp_valid = state_q == RESPOND;
  assign clear_s0 = state_q == DRAIN && s0_written && zero_q;
  assign unreduced = state_q == PRODUCT;

  // For `make bench` (sim/model/meter.h).
  localparam [1:0] PHASE_IDLE = 0, PHASE_SET_UP = 1, PHASE_LOOP = 2, PHASE_END = 3;
  wire [1:0] meter_phase  /* verilator public_flat_rd */;
  assign meter_phase = req_ready || rsp_valid ? PHASE_IDLE : state_q == ENTER ? PHASE_SET_UP
                     : state_q == LEAVE || state_q == DRAIN ? PHASE_END : PHASE_LOOP;
endmodule

`default_nettype wire
