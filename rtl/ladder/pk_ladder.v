// k*P on y^2 + xy = x^3 + ax^2 + b over GF(2^M), by the Lopez-Dahab Montgomery ladder.
//
// The field is a parameter and the curve is an input. Points are affine, in polynomial basis.
// Any k below 2^M and any point of the curve give the right answer.
//
// The operands are sampled in the cycle in which req_valid and req_ready are both high. They are
// padded to whole 32-bit words, and the padding is checked. The response stays until rsp_ready.
//
// rsp_status, in order of precedence:
//   1  out_of_range   an operand has a bit set at M or above
//   6  bad_input      b is 0, so that the curve is singular
//   2  not_on_curve
//   0  ok             the result is (rsp_x, rsp_y), unless rsp_infinity is high
// rsp_x and rsp_y are 0 in every other case, and while rsp_valid is low.
//
// Latency: the same number of cycles for every request, refused or not; see docs/ladder.md.
`default_nettype none

module pk_ladder #(
    parameter integer M = 163,  // 163, 233, 283, 409 or 571
    parameter PROFILE = "fast"  // or "lean" or "paper"
) (
    input wire clk,
    (* X_INTERFACE_INFO = "xilinx.com:signal:reset:1.0 rst RST",
       X_INTERFACE_PARAMETER = "POLARITY ACTIVE_HIGH" *)
    input wire rst,

    input  wire                    req_valid,
    output wire                    req_ready,
    input  wire [(M+31)/32*32-1:0] req_k,
    input  wire [(M+31)/32*32-1:0] req_x,
    input  wire [(M+31)/32*32-1:0] req_y,
    input  wire [(M+31)/32*32-1:0] req_a,
    input  wire [(M+31)/32*32-1:0] req_b,

    output wire         rsp_valid,
    input  wire         rsp_ready,
    output wire [  2:0] rsp_status,
    output wire         rsp_infinity,
    output wire [M-1:0] rsp_x,
    output wire [M-1:0] rsp_y
);
  localparam integer W = (M + 31) / 32 * 32;
  localparam integer COUNT_BITS = $clog2(M + 1);
  localparam [2:0] OK = 3'd0, OUT_OF_RANGE = 3'd1, NOT_ON_CURVE = 3'd2, BAD_INPUT = 3'd6;
  /* verilator lint_off WIDTH */  // the names differ in length
  localparam FAST = PROFILE == "fast", LEAN = PROFILE == "lean", PAPER = PROFILE == "paper";
  /* verilator lint_on WIDTH */

  reg ready_q, valid_q;
  reg [M-1:0] k_q, x_q, y_q, a_q, b_q;
  reg [COUNT_BITS-1:0] bits_left_q;
  reg more_bits_q, too_wide_q, singular_q;

  wire start = req_valid && ready_q;
  wire step, done, on_curve, is_infinity, is_minus_p;
  wire [M-1:0] x, y;

  always @(posedge clk) begin
    if (rst || (valid_q && rsp_ready)) begin
      ready_q <= 1'b1;
      valid_q <= 1'b0;
    end else if (start) begin
      ready_q <= 1'b0;
    end else if (done) begin
      valid_q <= 1'b1;
    end

    if (start) begin
      k_q <= req_k[M-1:0];
      x_q <= req_x[M-1:0];
      y_q <= req_y[M-1:0];
      a_q <= req_a[M-1:0];
      b_q <= req_b[M-1:0];
      too_wide_q <= |{req_k[W-1:M], req_x[W-1:M], req_y[W-1:M], req_a[W-1:M], req_b[W-1:M]};
      bits_left_q <= M[COUNT_BITS-1:0];
      more_bits_q <= 1'b1;
    end else if (step) begin
      k_q <= k_q << 1;
      bits_left_q <= bits_left_q - 1'b1;
      more_bits_q <= bits_left_q != 1;
    end
    singular_q <= b_q == {M{1'b0}};
  end

  // A core runs all M bits from (O, P), the top bit first, and takes each with `step`. After
  // `done` it holds the flags and (x, y). When (k + 1)*P is O, its formulas divide by 0 and give
  // P, where k*P is -P.
  generate
    if (FAST) begin : g_fast
      pk_ladder_fast #(
          .M(M)
      ) core (
          .clk(clk), .rst(rst), .start(start), .done(done),
          .k_bit(k_q[M-1]), .more_bits(more_bits_q), .step(step),
          .px(x_q), .py(y_q), .a(a_q), .b(b_q),
          .on_curve(on_curve), .is_infinity(is_infinity), .is_minus_p(is_minus_p), .x(x), .y(y)
      );
    end else if (LEAN) begin : g_lean
      pk_ladder_lean #(
          .M(M)
      ) core (
          .clk(clk), .rst(rst), .start(start), .done(done),
          .k_bit(k_q[M-1]), .more_bits(more_bits_q), .step(step),
          .px(x_q), .py(y_q), .a(a_q), .b(b_q),
          .on_curve(on_curve), .is_infinity(is_infinity), .is_minus_p(is_minus_p), .x(x), .y(y)
      );
    end else if (PAPER) begin : g_paper
      pk_ladder_paper #(
          .M(M)
      ) core (
          .clk(clk), .rst(rst), .start(start), .done(done),
          .k_bit(k_q[M-1]), .more_bits(more_bits_q), .step(step),
          .px(x_q), .py(y_q), .a(a_q), .b(b_q),
          .on_curve(on_curve), .is_infinity(is_infinity), .is_minus_p(is_minus_p), .x(x), .y(y)
      );
    end else begin : g_check
      ERROR_pk_ladder_PROFILE_is_not_fast_lean_or_paper error ();
    end
  endgenerate

  // A multiple of a point that is off the curve lies on a weaker curve, and would betray k. So
  // nothing shows on the outputs but a checked result.
  wire [2:0] status = too_wide_q ? OUT_OF_RANGE : singular_q ? BAD_INPUT : on_curve ? OK : NOT_ON_CURVE;
  wire accepted = valid_q && status == OK;
  wire finite = accepted && !is_infinity;

  assign req_ready = ready_q;
  assign rsp_valid = valid_q;
  assign rsp_status = valid_q ? status : OK;
  assign rsp_infinity = accepted && is_infinity;
  assign rsp_x = x & {M{finite}};
  assign rsp_y = (y ^ (x & {M{is_minus_p}})) & {M{finite}};
endmodule

`default_nettype wire
