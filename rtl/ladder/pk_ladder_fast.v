// The `fast` core of pk_ladder: three multipliers, and two cycles for each bit of k.
//
// The loop is hard-wired. Of the two points, let D be the one that this bit doubles and E the
// other. Their sum S and the double T take:
//
//            multiplier 0  multiplier 1  multiplier 2
//   first    A = XE * ZD   B = XD * ZE   C = XD * ZD    ZS = (A + B)^2    ZT = C^2
//   second   A * B         ZS * x        ZD^4 * b       XS = A*B + ZS*x   XT = ZD^4*b + XD^4
//
// The sum is symmetric in A and B, so only multiplier 2 needs to know which point is doubled.
// That one is borrowed from the microprogrammed processor, which checks the point and brings the
// result to affine form (ucode/ladder/fast.uc).
`default_nettype none

module pk_ladder_fast #(
    parameter integer M        = 163,
    parameter integer BLINDING = 0    // 0 puts 1 in the place of `lambda`
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         start,        // the operands arrive in the next cycle, and then stay
    output wire         done,
    input  wire         k_bit,
    input  wire         more_bits,
    output wire         step,
    input  wire [M-1:0] px,
    input  wire [M-1:0] py,
    input  wire [M-1:0] a,
    input  wire [M-1:0] b,
    input  wire [M-1:0] lambda,       // scales the first projective coordinates; not 0
    output wire         on_curve,
    output wire         is_infinity,
    output wire         is_minus_p,
    output wire [M-1:0] x,
    output wire [M-1:0] y
);
  localparam [M-1:0] ZERO = 0, ONE = 1;
  localparam [1:0] FROM_BORROW_A = 0, FROM_SUM = 1, FROM_PRODUCT = 2;  // pk_gf2m_datapath's

  // The loop is entered by a round whose first cycle, `enter_q`, forces S = P and T = O, as
  // (scale * x : scale) and (scale : 0).
  wire [M-1:0] scale = BLINDING != 0 ? lambda : ONE;
  reg enter_q, first_q, second_q, recover_q;
  reg last_bit_q;  // if 1, S is the ladder's lower point; if 0, T is

  wire leave = second_q && !more_bits;
  wire routine_ends;
  assign step = second_q && more_bits;
  assign done = recover_q && routine_ends;

  always @(posedge clk) begin
    if (rst) begin
      {enter_q, first_q, second_q, recover_q} <= 4'b0000;
    end else begin
      enter_q   <= start;
      first_q   <= step;
      second_q  <= enter_q || first_q;
      recover_q <= leave || (recover_q && !done);
    end
    if (enter_q) last_bit_q <= 1'b0;
    else if (step) last_bit_q <= k_bit;
  end

  wire [M-1:0] a2, b2, sum, xs, zs, xt, zt, next_zt, xd4, zd4;
  wire [M-1:0] p2;  // C in the first cycle, XT in the second
  reg  [M-1:0] c_q;

  pk_ladder_sum #(.M(M), .BLINDING(BLINDING)) adder (
      .clk(clk), .enter(enter_q), .first(first_q), .second(second_q), .x(px), .lambda(lambda),
      .next_xt(p2), .next_zt(next_zt), .sum(sum), .xs(xs), .zs(zs), .xt(xt), .zt(zt)
  );

  pk_gf2m_square #(.M(M), .COUNT(1)) square_c (.a(c_q), .power(next_zt));
  pk_gf2m_square #(.M(M), .COUNT(2)) fourth_x (.a(a2), .power(xd4));
  pk_gf2m_square #(.M(M), .COUNT(2)) fourth_z (.a(b2), .power(zd4));

  always @(posedge clk) c_q <= enter_q ? ZERO : p2;

  wire double_sum = k_bit != last_bit_q;

  // The program's inputs, in the order of its `input` line.
  wire [2:0] index;
  wire [1:0] coordinate = index[1:0] ^ {last_bit_q, 1'b0};
  wire [M-1:0] operand = index[1] ? (index[0] ? b : a) : (index[0] ? py : px);
  wire [M-1:0] ladder_word = coordinate[1] ? (coordinate[0] ? zs : xs) : (coordinate[0] ? zt : xt);

  wire program_multiplies;

  pk_ladder_fast_processor #(
      .M   (M),
      .LEND(1)
  ) processor (
      .clk          (clk),
      .rst          (rst),
      .start        (enter_q || leave),
      .next_recover (first_q),
      .last         (routine_ends),
      .input_index  (index),
      .input_word   (index[2] ? ladder_word : operand),
      .on_curve     (on_curve),
      .is_infinity  (is_infinity),
      .is_minus_p   (is_minus_p),
      .first_output (x),
      .second_output(y),
      .multiplying  (program_multiplies),
      .borrow       (enter_q || first_q || step),
      .borrow_source(!second_q ? FROM_BORROW_A : double_sum ? FROM_SUM : FROM_PRODUCT),
      .borrow_a     (zd4),
      .borrow_late  (sum),
      .borrow_b     (first_q ? b : enter_q ? ZERO : double_sum ? xt : next_zt),
      .borrow_addend(!second_q),
      .borrow_c     (enter_q ? scale : xd4),
      .multiplier_a (a2),
      .multiplier_b (b2),
      .product      (p2)
  );

  // For sim/model/meter.h.
  localparam [1:0] PHASE_IDLE = 0, PHASE_SET_UP = 1, PHASE_LOOP = 2, PHASE_END = 3;
  wire [1:0] meter_phase /* verilator public_flat_rd */;
  wire [1:0] meter_busy /* verilator public_flat_rd */;
  wire [1:0] meter_units /* verilator public_flat_rd */;
  assign meter_phase = recover_q ? PHASE_END : first_q || second_q ? PHASE_LOOP :
                       enter_q ? PHASE_SET_UP : PHASE_IDLE;
  assign meter_busy  = first_q || second_q ? 2'd3 : {1'b0, program_multiplies};
  assign meter_units = 2'd3;
endmodule

`default_nettype wire
