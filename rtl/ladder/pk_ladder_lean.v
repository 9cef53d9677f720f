// The `lean` core of pk_ladder: one pipelined multiplier, which begins a product in every cycle of
// the loop. All arithmetic is in ucode/ladder/lean.uc; this module starts its routines in turn.
`default_nettype none

module pk_ladder_lean #(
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

  reg enter_q, prepare_q, loop_q, drain_q, recover_q;
  reg last_bit_q;  // if 1, the sum S is the ladder's lower point; if 0, the double T is
  reg select_q;

  wire routine_ends;
  assign step = routine_ends && (prepare_q || (loop_q && more_bits));
  assign done = routine_ends && recover_q;

  always @(posedge clk) begin
    enter_q <= start && !rst;
    if (rst) begin
      {prepare_q, loop_q, drain_q, recover_q} <= 4'b0000;
    end else if (enter_q || routine_ends) begin
      prepare_q <= enter_q;
      loop_q    <= step;
      drain_q   <= loop_q && !more_bits;
      recover_q <= drain_q;
    end

    if (enter_q) last_bit_q <= 1'b0;
    else if (step) last_bit_q <= k_bit;
    if (routine_ends) select_q <= last_bit_q ^ (step && k_bit);
  end

  // The program's inputs, in the order of its `input` line.
  wire [2:0] index;
  wire [M-1:0] scale = BLINDING != 0 ? lambda : ONE;
  wire [M-1:0] operand = index[2] ? scale : index[1] ? (index[0] ? b : a) : (index[0] ? py : px);

  wire multiplying;
  wire [M-1:0] unused_a, unused_b, unused_product;

  pk_ladder_lean_processor #(
      .M(M)
  ) processor (
      .clk            (clk),
      .rst            (rst),
      .start          (enter_q || (routine_ends && !recover_q)),
      .next_step_first(prepare_q),
      .next_step_again(loop_q && more_bits),
      .next_step_drain(loop_q && !more_bits),
      .next_recover   (drain_q),
      .select         (select_q),
      .last           (routine_ends),
      .input_index    (index),
      .input_word     (operand),
      .on_curve       (on_curve),
      .is_infinity    (is_infinity),
      .is_minus_p     (is_minus_p),
      .first_output   (x),
      .second_output  (y),
      .multiplying    (multiplying),
      .borrow         (1'b0),
      .borrow_source  (2'd0),
      .borrow_a       (ZERO),
      .borrow_late    (ZERO),
      .borrow_b       (ZERO),
      .borrow_addend  (1'b0),
      .borrow_c       (ZERO),
      .multiplier_a   (unused_a),
      .multiplier_b   (unused_b),
      .product        (unused_product)
  );

  // For sim/model/meter.h.
  localparam [1:0] PHASE_IDLE = 0, PHASE_SET_UP = 1, PHASE_LOOP = 2, PHASE_END = 3;
  wire [1:0] meter_phase /* verilator public_flat_rd */;
  wire meter_busy /* verilator public_flat_rd */;
  wire meter_units /* verilator public_flat_rd */;
  assign meter_phase = recover_q ? PHASE_END : loop_q || drain_q ? PHASE_LOOP :
                       enter_q || prepare_q ? PHASE_SET_UP : PHASE_IDLE;
  assign meter_busy  = multiplying;
  assign meter_units = 1'b1;
endmodule

`default_nettype wire
