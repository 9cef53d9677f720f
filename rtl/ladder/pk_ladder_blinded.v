// pk_ladder, with blinding for the requests that ask for it. That header describes the other ports.
//
// With req_blind low this is pk_ladder, cycle for cycle. With req_blind high:
//   - The scalar is the low 8 * LONG_BYTES bits of req_long_k, which has room for k + r*n.
//     LONG_BYTES is B + floor(B / 2) + 2, where B is ceil(M / 8). req_k is ignored.
//   - The projective coordinates start as multiples of lambda, the low M bits of req_random, or 1
//     if those are all 0.
// Both ports are padded to whole 32-bit words, and their padding is ignored. All three inputs are
// sampled with the other operands, and the next request overwrites all that came of them.
//
// `paper` cannot blind. There, and with BLINDING = 0, a blinded request takes the cycles of a plain
// one, and its rsp_status is 5, unsupported, whatever else is wrong with it.
//
// Latency: one number of cycles for every plain request, and one for every blinded request, refused
// or not; see docs/ladder.md.
`default_nettype none

module pk_ladder_blinded #(
    parameter integer M = 163,  // 163, 233, 283, 409 or 571
    parameter PROFILE = "fast",  // or "lean" or "paper"
    parameter integer BLINDING = 1  // 0 leaves it out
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

    input  wire                            req_blind,
    /* verilator lint_off UNUSEDSIGNAL */  // the padding, and without blinding all of them
    input  wire [        (M+31)/32*32-1:0] req_random,
    input  wire [((M+7)/8*3/2+5)/4*32-1:0] req_long_k,
    /* verilator lint_on UNUSEDSIGNAL */

    output wire         rsp_valid,
    input  wire         rsp_ready,
    output wire [  2:0] rsp_status,
    output wire         rsp_infinity,
    output wire [M-1:0] rsp_x,
    output wire [M-1:0] rsp_y
);
  localparam integer W = (M + 31) / 32 * 32;
  localparam integer LONG_BYTES = (M + 7) / 8 * 3 / 2 + 2;
  localparam [2:0] OK = 3'd0, OUT_OF_RANGE = 3'd1, NOT_ON_CURVE = 3'd2, UNSUPPORTED = 3'd5,
                   BAD_INPUT = 3'd6;
  /* verilator lint_off WIDTH */  // the names differ in length
  localparam FAST = PROFILE == "fast", LEAN = PROFILE == "lean", PAPER = PROFILE == "paper";
  /* verilator lint_on WIDTH */
  localparam CAN_BLIND = BLINDING != 0 && !PAPER;
  localparam integer K_BITS = CAN_BLIND ? 8 * LONG_BYTES : M;
  localparam integer COUNT_BITS = $clog2(K_BITS + 1);

  reg ready_q, valid_q;
  reg [K_BITS-1:0] k_q;
  reg [M-1:0] x_q, y_q, a_q, b_q;
  reg [COUNT_BITS-1:0] bits_left_q;
  reg more_bits_q, unsupported_q, too_wide_q, singular_q;

  wire start = req_valid && ready_q;
  wire step, done, on_curve, is_infinity, is_minus_p;
  wire [M-1:0] x, y;

  wire blind = CAN_BLIND && req_blind;
  wire [K_BITS-1:0] scalar;  // its top bit is the first to run
  /* verilator lint_off UNUSEDSIGNAL */  // by `paper`
  wire [M-1:0] lambda;
  /* verilator lint_on UNUSEDSIGNAL */

  generate
    if (CAN_BLIND) begin : g_blinding
      reg [M-1:0] lambda_q;
      wire [M-1:0] offered = blind ? req_random[M-1:0] : {M{1'b0}};
      always @(posedge clk) if (start) lambda_q <= {offered[M-1:1], offered[0] || offered[M-1:1] == 0};
      assign lambda = lambda_q;
      assign scalar = blind ? req_long_k[K_BITS-1:0] : {req_k[M-1:0], {K_BITS - M{1'b0}}};
    end else begin : g_no_blinding
      assign lambda = 1;
      assign scalar = req_k[M-1:0];
    end
  endgenerate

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
      k_q <= scalar;
      x_q <= req_x[M-1:0];
      y_q <= req_y[M-1:0];
      a_q <= req_a[M-1:0];
      b_q <= req_b[M-1:0];
      unsupported_q <= req_blind && !CAN_BLIND;
      too_wide_q <= |{req_x[W-1:M], req_y[W-1:M], req_a[W-1:M], req_b[W-1:M]} || (|req_k[W-1:M] && !blind);
      bits_left_q <= blind ? K_BITS[COUNT_BITS-1:0] : M[COUNT_BITS-1:0];
      more_bits_q <= 1'b1;
    end else if (step) begin
      k_q <= k_q << 1;
      bits_left_q <= bits_left_q - 1'b1;
      more_bits_q <= bits_left_q != 1;
    end
    singular_q <= b_q == {M{1'b0}};
  end

  // A core runs all the bits from (O, P), the top bit first, and takes each with `step`. After
  // `done` it holds the flags and (x, y). When (k + 1)*P is O, its formulas divide by 0 and give
  // P, where k*P is -P.
  generate
    if (FAST) begin : g_fast
      pk_ladder_fast #(
          .M       (M),
          .BLINDING(BLINDING)
      ) core (
          .clk(clk), .rst(rst), .start(start), .done(done),
          .k_bit(k_q[K_BITS-1]), .more_bits(more_bits_q), .step(step),
          .px(x_q), .py(y_q), .a(a_q), .b(b_q), .lambda(lambda),
          .on_curve(on_curve), .is_infinity(is_infinity), .is_minus_p(is_minus_p), .x(x), .y(y)
      );
    end else if (LEAN) begin : g_lean
      pk_ladder_lean #(
          .M       (M),
          .BLINDING(BLINDING)
      ) core (
          .clk(clk), .rst(rst), .start(start), .done(done),
          .k_bit(k_q[K_BITS-1]), .more_bits(more_bits_q), .step(step),
          .px(x_q), .py(y_q), .a(a_q), .b(b_q), .lambda(lambda),
          .on_curve(on_curve), .is_infinity(is_infinity), .is_minus_p(is_minus_p), .x(x), .y(y)
      );
    end else if (PAPER) begin : g_paper
      pk_ladder_paper #(
          .M(M)
      ) core (
          .clk(clk), .rst(rst), .start(start), .done(done),
          .k_bit(k_q[K_BITS-1]), .more_bits(more_bits_q), .step(step),
          .px(x_q), .py(y_q), .a(a_q), .b(b_q),
          .on_curve(on_curve), .is_infinity(is_infinity), .is_minus_p(is_minus_p), .x(x), .y(y)
      );
    end else begin : g_check
      ERROR_pk_ladder_PROFILE_is_not_fast_lean_or_paper error ();
    end
  endgenerate

  // A multiple of a point that is off the curve lies on a weaker curve, and would betray k. So
  // nothing shows on the outputs but a checked result.
  wire [2:0] status = unsupported_q ? UNSUPPORTED : too_wide_q ? OUT_OF_RANGE :
                      singular_q ? BAD_INPUT : on_curve ? OK : NOT_ON_CURVE;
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
