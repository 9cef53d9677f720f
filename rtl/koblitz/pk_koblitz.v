// k*P + l*Q on a Koblitz curve y^2 + xy = x^3 + ax^2 + 1 over GF(2^M): the work of verifying a
// signature. THE TIME DEPENDS ON THE OPERANDS, SO THEY MUST BE PUBLIC.
//
// The field names the curve, so there is no curve input: a is 1 for M = 163 (K-163), and 0 for
// 233, 283, 409 and 571. The tests' fields have a = 1 (M = 7) and a = 0 (M = 11).
//
// Points are affine, in polynomial basis. The scalars are any values below 2^M.
//
// The operands are sampled in the cycle in which req_valid and req_ready are both high. They are
// padded to whole 32-bit words, and the padding is checked. The response stays until rsp_ready, and
// means nothing while rsp_valid is low. One cycle of `rst` ends any request.
//
// rsp_status, in order of precedence:
//   1  out_of_range     an operand has a bit set at M or above
//   2  not_on_curve
//   3  not_in_subgroup  from `fast` only; `paper` answers rightly for every point of the curve
//   0  ok               the result is (rsp_x, rsp_y), unless rsp_infinity is high
// rsp_x and rsp_y are 0 in every other case.
//
// Latency: docs/koblitz.md has the mean and the worst case.
`default_nettype none

module pk_koblitz #(
    parameter integer        M        = 163,     // 163, 233, 283, 409 or 571; `paper` has 163 only
    parameter         [39:0] PROFILE  = "fast",  // or "paper"; "lean" is another name for "fast"
    parameter         [39:0] RECODING = "jtdfe"  // or "wtnaf" for `fast`, or "tjsf" for `paper`
) (
    input wire clk,
    (* X_INTERFACE_INFO = "xilinx.com:signal:reset:1.0 rst RST",
       X_INTERFACE_PARAMETER = "POLARITY ACTIVE_HIGH" *)
    input wire rst,

    input  wire                    req_valid,
    output wire                    req_ready,
    input  wire [(M+31)/32*32-1:0] req_k,
    input  wire [(M+31)/32*32-1:0] req_l,
    input  wire [(M+31)/32*32-1:0] req_px,
    input  wire [(M+31)/32*32-1:0] req_py,
    input  wire [(M+31)/32*32-1:0] req_qx,
    input  wire [(M+31)/32*32-1:0] req_qy,

    output wire         rsp_valid,
    input  wire         rsp_ready,
    output wire [  2:0] rsp_status,
    output wire         rsp_infinity,
    output wire [M-1:0] rsp_x,
    output wire [M-1:0] rsp_y,

    output wire core_busy  // for measurements: working, and not on basis conversions or input checks
);
  generate
    if (PROFILE == "fast" || PROFILE == "lean") begin : g_fast
      pk_koblitz_fast #(
          .M       (M),
          .RECODING(RECODING)
      ) unit (
          .clk(clk), .rst(rst), .req_valid(req_valid), .req_ready(req_ready),
          .req_k(req_k), .req_px(req_px), .req_py(req_py),
          .req_l(req_l), .req_qx(req_qx), .req_qy(req_qy),
          .rsp_valid(rsp_valid), .rsp_ready(rsp_ready), .rsp_status(rsp_status),
          .rsp_infinity(rsp_infinity), .rsp_x(rsp_x), .rsp_y(rsp_y), .core_busy(core_busy)
      );
    end else if (PROFILE == "paper") begin : g_paper
      pk_koblitz_paper #(
          .M       (M),
          .RECODING(RECODING)
      ) unit (
          .clk(clk), .rst(rst), .req_valid(req_valid), .req_ready(req_ready),
          .req_k(req_k), .req_px(req_px), .req_py(req_py),
          .req_l(req_l), .req_qx(req_qx), .req_qy(req_qy),
          .rsp_valid(rsp_valid), .rsp_ready(rsp_ready), .rsp_status(rsp_status),
          .rsp_infinity(rsp_infinity), .rsp_x(rsp_x), .rsp_y(rsp_y), .core_busy(core_busy)
      );
    end else begin : g_check
      ERROR_pk_koblitz_PROFILE_is_not_known error ();
    end
  endgenerate
endmodule

`default_nettype wire
