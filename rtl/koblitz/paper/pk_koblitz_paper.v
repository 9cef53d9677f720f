// k·P + l·Q on K-163: the unit of "A New Algorithm for Double Scalar Multiplication over Koblitz
// Curves", with basis conversion and input checks around it.
//
// The operands are sampled as the request is accepted: plain integers, and affine points in
// polynomial basis. P and Q are any finite points of y² + xy = x³ + x² + 1, in the subgroup or not.
// The response stays until it is taken. Its status is 0 (ok), 1 (out_of_range: an operand has a bit
// at or above M) or 2 (not_on_curve). rsp_x and rsp_y are 0 at infinity and on a refusal.
//
// The time depends on the operands, so the scalars must be public. docs/paper.md has the mean and
// the worst case.
`default_nettype none

module pk_koblitz_paper #(
    parameter integer        M        = 163,     // or 7, a field for tests
    parameter         [39:0] RECODING = "jtdfe"  // or "tjsf"
) (
    input  wire                      clk,
    input  wire                      rst,
    input  wire                      req_valid,
    output wire                      req_ready,
    input  wire [32*((M+31)/32)-1:0] req_k,
    input  wire [32*((M+31)/32)-1:0] req_l,
    input  wire [32*((M+31)/32)-1:0] req_px,
    input  wire [32*((M+31)/32)-1:0] req_py,
    input  wire [32*((M+31)/32)-1:0] req_qx,
    input  wire [32*((M+31)/32)-1:0] req_qy,
    output wire                      rsp_valid,
    input  wire                      rsp_ready,
    output wire [               2:0] rsp_status,
    output wire                      rsp_infinity,
    output reg  [             M-1:0] rsp_x,
    output reg  [             M-1:0] rsp_y,
    output wire                      core_busy      // not converting bases, nor checking inputs
);
  wire term_valid, term_ready, term_step, term_top, term_negative;
  wire [1:0] term_point, coordinate;
  wire [7:0] term_power, read_power;
  wire [4:0] read_register, write_register;
  wire read, read_zero, read_one, write;
  wire load, add, multiply, to_normal, to_polynomial, give;
  wire multiplying, converting, zero, normal_bit;
  wire [M-1:0] operand, accumulator, polynomial;

  reg [M-1:0] px_q, py_q, qx_q, qy_q;
  reg too_wide_q;

  // An idle unit samples in every cycle, so the last sample is that of the accepted request.
  always @(posedge clk) begin
    if (req_ready) begin
      px_q <= req_px[M-1:0];
      py_q <= req_py[M-1:0];
      qx_q <= req_qx[M-1:0];
      qy_q <= req_qy[M-1:0];
      too_wide_q <= (req_k | req_l | req_px | req_py | req_qx | req_qy) >> M != 0;
      rsp_x <= {M{1'b0}};
      rsp_y <= {M{1'b0}};
    end else if (give) begin
      if (coordinate[0]) rsp_y <= polynomial;
      else rsp_x <= polynomial;
    end
  end

  pk_koblitz_mc #(.M(M)) mc (
      .clk(clk),
      .rst(rst),
      .req_valid(req_valid),
      .req_ready(req_ready),
      .rsp_valid(rsp_valid),
      .rsp_ready(rsp_ready),
      .rsp_status(rsp_status),
      .rsp_infinity(rsp_infinity),
      .core_busy(core_busy),
      .term_valid(term_valid),
      .term_ready(term_ready),
      .term_step(term_step),
      .term_top(term_top),
      .term_negative(term_negative),
      .term_point(term_point),
      .term_power(term_power),
      .read(read),
      .read_register(read_register),
      .read_power(read_power),
      .read_zero(read_zero),
      .read_one(read_one),
      .write(write),
      .write_register(write_register),
      .busy(multiplying || converting),
      .zero(zero),
      .too_wide(too_wide_q),
      .load(load),
      .add(add),
      .multiply(multiply),
      .to_normal(to_normal),
      .to_polynomial(to_polynomial),
      .give(give),
      .coordinate(coordinate)
  );

  // It runs only with the core, so that none of its time hides behind the input checks.
  pk_koblitz_itc #(
      .M(M),
      .RECODING(RECODING)
  ) itc (
      .clk(clk),
      .load(req_ready),
      .k(req_k[M-1:0]),
      .l(req_l[M-1:0]),
      .run(core_busy),
      .term_valid(term_valid),
      .term_ready(term_ready),
      .term_step(term_step),
      .term_top(term_top),
      .term_negative(term_negative),
      .term_point(term_point),
      .term_power(term_power)
  );

  pk_koblitz_registers #(.M(M)) registers (
      .clk(clk),
      .write(write),
      .write_register(write_register),
      .write_value(accumulator),
      .read(read),
      .read_register(read_register),
      .read_power(read_power),
      .read_zero(read_zero),
      .read_one(read_one),
      .operand(operand)
  );

  pk_koblitz_bap #(.M(M)) bap (
      .clk(clk),
      .rst(rst),
      .load(load),
      .add(add),
      .multiply(multiply),
      .operand(operand),
      .shift(converting),
      .shift_in(normal_bit),
      .busy(multiplying),
      .accumulator(accumulator),
      .zero(zero)
  );

  pk_gf2m_basis_converter #(.M(M)) converter (
      .clk(clk),
      .rst(rst),
      .to_normal(to_normal),
      .to_polynomial(to_polynomial),
      .polynomial_in(coordinate[1] ? (coordinate[0] ? qy_q : qx_q) : (coordinate[0] ? py_q : px_q)),
      .normal_in(accumulator[M-1]),
      .busy(converting),
      .normal_out(normal_bit),
      .polynomial_out(polynomial)
  );

  // For `make bench`, with the MC's meter_phase.
  wire meter_busy  /* verilator public_flat_rd */;
  wire meter_units  /* verilator public_flat_rd */;
  assign meter_busy  = multiplying;
  assign meter_units = 1'b1;
endmodule

`default_nettype wire
