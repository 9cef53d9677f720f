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
//
// The logic is in pk_ladder_blinded, which here is built without its blinding.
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
  localparam integer W = (M + 31) / 32 * 32, LONG_W = ((M + 7) / 8 * 3 / 2 + 5) / 4 * 32;

  pk_ladder_blinded #(.M(M), .PROFILE(PROFILE), .BLINDING(0)) engine (
      .clk(clk), .rst(rst), .req_valid(req_valid), .req_ready(req_ready),
      .req_k(req_k), .req_x(req_x), .req_y(req_y), .req_a(req_a), .req_b(req_b),
      .req_blind(1'b0), .req_random({W{1'b0}}), .req_long_k({LONG_W{1'b0}}),
      .rsp_valid(rsp_valid), .rsp_ready(rsp_ready), .rsp_status(rsp_status),
      .rsp_infinity(rsp_infinity), .rsp_x(rsp_x), .rsp_y(rsp_y)
  );
endmodule

`default_nettype wire
