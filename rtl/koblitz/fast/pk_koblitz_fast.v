// The `fast` Koblitz unit. pk_koblitz has the contract.
//
// It runs three routines of ucode/koblitz/fast: `prepare`, which checks P and Q and stores their
// multiples while the scalars are recoded; `add_term`, once for each term; and `finish`. The addition
// law is complete on the subgroup, so no routine branches. A refused request runs to the end too.
`default_nettype none

module pk_koblitz_fast #(
    parameter integer        M        = 163,
    parameter         [39:0] RECODING = "jtdfe"
) (
    input wire clk,
    input wire rst,

    input  wire                    req_valid,
    output reg                     req_ready,
    input  wire [(M+31)/32*32-1:0] req_k,
    input  wire [(M+31)/32*32-1:0] req_l,
    input  wire [(M+31)/32*32-1:0] req_px,
    input  wire [(M+31)/32*32-1:0] req_py,
    input  wire [(M+31)/32*32-1:0] req_qx,
    input  wire [(M+31)/32*32-1:0] req_qy,

    output reg          rsp_valid,
    input  wire         rsp_ready,
    output wire [  2:0] rsp_status,
    output wire         rsp_infinity,
    output wire [M-1:0] rsp_x,
    output wire [M-1:0] rsp_y,

    output wire core_busy
);
  localparam integer A = M == 163 || M == 7 ? 1 : 0;
  localparam [2:0] OK = 0, OUT_OF_RANGE = 1, NOT_ON_CURVE = 2, NOT_IN_SUBGROUP = 3;
  localparam [1:0] IDLE = 0, PREPARE = 1, ADD_TERM = 2, FINISH = 3;

  reg [1:0] routine_q, next_q;  // the one that was started last, and the one that waits
  reg [4*M-1:0] points_q;
  reg too_wide_q, started_q;
  reg [4:0] point_q;
  reg negative_q;
  reg [2:0] gap_q, last_gap_q;

  wire term_valid, term_negative, terms_done;
  wire [4:0] term_point;
  wire [2:0] term_gap;
  wire [60:0] control;
  wire free, last, off_curve, off_subgroup, finite, multiplying;

  wire start = next_q != IDLE && free;
  wire refused = too_wide_q || off_curve || off_subgroup;

  always @(posedge clk) begin
    // An idle unit samples in every cycle, so the last sample is that of the accepted request.
    if (req_ready) begin
      points_q <= {req_qy[M-1:0], req_qx[M-1:0], req_py[M-1:0], req_px[M-1:0]};
      too_wide_q <= (req_k | req_l | req_px | req_py | req_qx | req_qy) >> M != 0;
    end

    started_q <= start && !rst;
    if (start) begin
      routine_q <= next_q;
      next_q <= IDLE;
    end else if (started_q) begin
      point_q <= term_point;
      negative_q <= term_negative;
      gap_q <= routine_q == ADD_TERM ? term_gap : 3'd0;
      last_gap_q <= gap_q;
    end else if (req_ready && req_valid) begin
      req_ready <= 1'b0;
      next_q <= PREPARE;
    end else if (routine_q == PREPARE || routine_q == ADD_TERM) begin
      next_q <= term_valid ? ADD_TERM : terms_done ? FINISH : IDLE;
    end else if (routine_q == FINISH && last) begin
      routine_q <= IDLE;
      rsp_valid <= 1'b1;
    end

    if (rst || (rsp_valid && rsp_ready)) begin
      req_ready <= 1'b1;
      rsp_valid <= 1'b0;
      routine_q <= IDLE;
      next_q <= IDLE;
    end
  end

  pk_koblitz_terms #(
      .M       (M),
      .A       (A),
      .RECODING(RECODING)
  ) terms (
      .clk     (clk),
      .load    (req_ready),
      .k       (req_k[M-1:0]),
      .l       (req_l[M-1:0]),
      .valid   (term_valid),
      .ready   (started_q && routine_q == ADD_TERM),
      .point   (term_point),
      .negative(term_negative),
      .gap     (term_gap),
      .done    (terms_done)
  );

  pk_koblitz_microcode #(
      .M       (M),
      .RECODING(RECODING)
  ) microcode (
      .clk    (clk),
      .rst    (rst),
      .start  (start),
      .routine(next_q),
      .free   (free),
      .control(control),
      .last   (last)
  );

  pk_koblitz_datapath #(.M(M)) datapath (
      .clk         (clk),
      .rst         (rst),
      .control     (control),
      .inputs      (points_q),
      .point       (point_q),
      .negative    (negative_q),
      .gap         (gap_q),
      .last_gap    (last_gap_q),
      .blank       (refused && routine_q == FINISH),
      .clear       (req_ready),
      .off_curve   (off_curve),
      .off_subgroup(off_subgroup),
      .finite      (finite),
      .u           (rsp_x),
      .v           (rsp_y),
      .multiplying (multiplying)
  );

  assign rsp_status = too_wide_q ? OUT_OF_RANGE : off_curve ? NOT_ON_CURVE :
                      off_subgroup ? NOT_IN_SUBGROUP : OK;
  assign rsp_infinity = !refused && !finite;
  assign core_busy = !req_ready && !rsp_valid;

  // For `make bench`.
  wire [1:0] meter_phase  /* verilator public_flat_rd */;
  wire meter_busy  /* verilator public_flat_rd */;
  wire meter_units  /* verilator public_flat_rd */;
  assign meter_phase = next_q == PREPARE ? PREPARE : routine_q;
  assign meter_busy = multiplying;
  assign meter_units = 1'b1;
endmodule

`default_nettype wire
