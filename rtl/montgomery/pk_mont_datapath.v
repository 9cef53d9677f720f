// The arithmetic unit and its working memory: runs the instructions of pk_mont_walker in order, one
// beat a cycle, through this pipeline:
//
//   0 address   1 RAM   2 operands   3 digits   4 M   5 P   6 tile sums   7 word product
//   8 column sum   9 segment sums   10 result, written
//
// The addend is read in stage 5. A `fold` instruction is one term of a sum modulo P-256's prime, or
// with `test` modulo 2^255 - 19, on numbers of one word: it adds a*b + c to the sum, and then negates
// that if it has `subtract`. The one that writes is the last. Its sum goes through pk_mont_fold, and
// is written in stage 12, so the assembler makes the next instruction of another kind wait for it.
//
// The lowest 2^(INDEX_BITS+5) words of the memory can be any operand, and the rest only b and d.
`default_nettype none

module pk_mont_datapath #(
    parameter integer LIMBS      = 4,
    parameter integer LIMB_BITS  = 68,
    parameter integer INDEX_BITS = 4,
    parameter integer DEPTH      = 2048,  // of the memory, in words
    parameter integer ADDRESS    = 11,    // bits
    parameter integer FOLD       = 1,     // only for a word of 272 bits
    parameter integer CURVE25519 = 1,     // the fold has that prime too
    parameter integer DSP_BITS   = 25
) (
    input  wire                       clk,
    input  wire                       rst,
    input  wire [     INDEX_BITS-1:0] top,
    input  wire                       valid,       // only while ready
    output wire                       ready,
    output reg                        idle,        // every result is written, and `carry` is final
    input  wire [                1:0] shape,
    input  wire [        ADDRESS-1:0] a, b, c, d,
    input  wire                       fold,        // only with the shape LOW
    input  wire                       square,      // a and b are the same
    input  wire                       twice,
    input  wire                       a_is_k,
    input  wire [                3:0] k,
    input  wire                       b_is_one,
    input  wire                       has_c,
    input  wire                       subtract,
    input  wire                       test,        // LINEAR, k = 1: keep the carry or borrow
    input  wire [                1:0] write_when,  // bit 0: if not `carry`; bit 1: if `carry`
    input  wire [                3:0] distance_ab, distance_c,  // see pk_mont_queue
    output reg                        carry,

    // Direct access to the working memory, while idle. A word is read two cycles after its
    // address, and written one cycle after it.
    input  wire                       direct_read,
    input  wire [     INDEX_BITS+4:0] direct_read_address,
    input  wire                       direct_write,
    input  wire [        ADDRESS-1:0] direct_write_address,
    input  wire [LIMBS*LIMB_BITS-1:0] direct_write_data,
    output wire [LIMBS*LIMB_BITS-1:0] direct_read_data
);
  localparam integer WORD = LIMBS * LIMB_BITS;
  localparam integer COMMON = INDEX_BITS + 5;  // bits of an address that any operand can have
  localparam integer ROW = 2 * WORD + INDEX_BITS + 2;
  localparam integer TAG_BITS = 12;

  // A name that ends in a number belongs to that stage.
  wire walker_ready, walker_busy, startable, queue_empty, head_square, head_twice;
  wire [1:0] head_shape;
  wire [ADDRESS-1:0] head_a, head_b, head_c, head_d;
  wire [TAG_BITS-1:0] head_tag;
  wire start = startable && walker_ready;
  reg settles_ab_q, settles_c_q;

  pk_mont_queue #(.WIDTH(4 + 4 * ADDRESS + TAG_BITS)) queue (
      .clk(clk), .rst(rst), .push(valid), .room(ready), .distance_ab(distance_ab),
      .distance_c(distance_c), .empty(queue_empty),
      .instruction({shape, square, twice, a, b, c, d,
                    fold && FOLD != 0, a_is_k, k, b_is_one, has_c, subtract, test, write_when}),
      .head({head_shape, head_square, head_twice, head_a, head_b, head_c, head_d, head_tag}),
      .startable(startable), .start(start), .settles_ab(settles_ab_q), .settles_c(settles_c_q)
  );

  wire beat_0, linear_0, product_0, bottom_a_0, bottom_b_0, twice_0, round_0, column_end_0, last_0;
  wire result_0, fold_0, a_is_k_0, b_is_one_0, has_c_0, subtract_0, test_0;
  wire [3:0] k_0;
  wire [1:0] write_when_0;
  /* verilator lint_off UNUSEDSIGNAL */  // a and c have only COMMON bits
  wire [ADDRESS-1:0] a_0, b_0, c_0, d_0;
  /* verilator lint_on UNUSEDSIGNAL */

  pk_mont_walker #(.INDEX_BITS(INDEX_BITS), .ADDRESS(ADDRESS), .TAG_BITS(TAG_BITS)) walker (
      .clk(clk), .rst(rst), .top(top), .start(start), .ready(walker_ready), .busy(walker_busy),
      .shape(head_shape), .square(head_square), .twice(head_twice), .a(head_a), .b(head_b),
      .c(head_c), .d(head_d), .tag(head_tag),
      .beat(beat_0), .beat_a(a_0), .beat_b(b_0), .beat_c(c_0), .beat_d(d_0),
      .beat_linear(linear_0), .beat_product(product_0), .beat_bottom_a(bottom_a_0),
      .beat_bottom_b(bottom_b_0), .beat_twice(twice_0), .beat_round(round_0),
      .beat_column_end(column_end_0), .beat_last(last_0), .beat_result(result_0),
      .beat_tag({fold_0, a_is_k_0, k_0, b_is_one_0, has_c_0, subtract_0, test_0, write_when_0})
  );

  // The beats under way, by their stages. Those of the fold have registers of their own. Four cycles
  // pass from the stage at which a result is said to settle to a waiting instruction's stage 0.
  wire folding_0 = beat_0 && fold_0 && FOLD != 0, plain_0 = beat_0 && !folding_0;
  reg [9:1] beat_q;
  reg [7:1] finishing_q;
  reg [11:1] folding_q;
  reg open_q;  // the accumulator holds the first terms of a sum to fold
  wire open_0 = beat_0 ? folding_0 && write_when_0 == 0 : open_q;

  always @(posedge clk) begin
    beat_q       <= {beat_q[8:1], plain_0};
    finishing_q  <= {finishing_q[6:1], plain_0 && last_0};
    folding_q    <= {folding_q[10:1], folding_0};
    settles_ab_q <= finishing_q[7] || folding_q[9];
    settles_c_q  <= finishing_q[2] || folding_q[4];
    open_q       <= open_0;
    idle <= !valid && queue_empty && !walker_busy && !beat_0 && beat_q == 0 && folding_q == 0;
    if (rst) {beat_q, finishing_q, folding_q, settles_ab_q, settles_c_q, open_q} <= 0;
  end

  // What the later stages need to know of a beat.
  reg test_10;
  wire word_0 = beat_0 && column_end_0;
  wire twice_1, one_1, read_c_5, invert_6, round_7, column_end_7, last_7, negate_7, invert_7, test_9;
  wire overflow_10;
  wire [3:0] k_1;
  wire [1:0] write_when_9;
  wire [COMMON-1:0] c_5;
  wire [ADDRESS-1:0] d_9, d_11;

  pk_delay #(6, 1) to_1 (
      clk, {twice_0, product_0 && b_is_one_0 && bottom_b_0, product_0 && a_is_k_0 && bottom_a_0 ? k_0 : 4'd0},
      {twice_1, one_1, k_1}
  );
  pk_delay #(COMMON + 1, 5, 1) to_5 (clk, {c_0[COMMON-1:0], word_0 && has_c_0}, {c_5, read_c_5});
  pk_delay #(1, 6) to_6 (clk, word_0 && subtract_0 && !folding_0, invert_6);
  pk_delay #(1, 1) to_7_invert (clk, invert_6, invert_7);
  pk_delay #(4, 7) to_7 (
      clk, {round_0, column_end_0 && !open_0, last_0 && !open_0, folding_0 && subtract_0},
      {round_7, column_end_7, last_7, negate_7}
  );
  pk_delay #(ADDRESS + 3, 9, 1) to_9 (
      clk, {d_0, last_0 && test_0, column_end_0 && result_0 ? write_when_0 : 2'd0},
      {d_9, test_9, write_when_9}
  );
  wire closes_11;
  pk_delay #(ADDRESS + 1, 2) to_11 (clk, {d_9, write_when_9[0]}, {d_11, closes_11});

  wire carry_d = test_10 ? overflow_10 : carry;
  always @(posedge clk) begin
    test_10 <= beat_q[9] && test_9;
    carry   <= carry_d;
  end

  // Three copies of the memory make three read ports. Each has its own write enable and address.
  wire [WORD-1:0] a_1, b_1, c_6, word_10, computed, written;
  wire wanted_9 = carry_d ? write_when_9[1] : write_when_9[0];  // known even before any `test`
  wire writes = direct_write || beat_q[9] && wanted_9 || folding_q[11] && closes_11;
  wire [ADDRESS-1:0] target = direct_write ? direct_write_address : folding_q[11] ? d_11 : d_9;
  pk_mont_select #(WORD) source (clk, direct_write, direct_write_data, computed, written);

  genvar i;
  generate
    for (i = 0; i < 3; i = i + 1) begin : g_copy
      localparam integer BITS = i == 1 ? ADDRESS : COMMON, WORDS = i == 1 ? DEPTH : 1 << COMMON;
      // Vivado reads the mark on the declarations, and Yosys on the block.
      (* keep = "true" *) reg write_q;
      (* keep = "true" *) reg [BITS-1:0] address_q;
      (* keep *) always @(posedge clk) begin
        write_q   <= writes && target >> BITS == 0;
        address_q <= target[BITS-1:0];
      end

      wire [BITS-1:0] read;
      if (i == 2) begin : g_addend
        assign read = direct_read ? direct_read_address : c_5;
      end else begin : g_factor
        assign read = i == 0 ? a_0[BITS-1:0] : b_0[BITS-1:0];
      end
      wire [WORD-1:0] word;
      pk_mont_ram #(WORD, BITS, WORDS) ram (clk, write_q, address_q, written, read, word);
    end
  endgenerate
  assign a_1 = g_copy[0].word;
  assign b_1 = g_copy[1].word;
  assign c_6 = g_copy[2].word;

  // A block RAM takes most of a cycle, so only a register's reset follows it; or in the lowest bits,
  // where a constant can stand in, one LUT.
  wire [WORD-1:0] a_2, b_2, c_7, addend_7;
  reg [3:0] low_a_2;
  reg low_b_2, reads_a_1, reads_b_1;
  wire reads_a_0 = product_0 && !a_is_k_0, reads_b_0 = product_0 && !b_is_one_0;

  pk_mont_gate #(WORD - 4) take_a (clk, reads_a_0, a_1[WORD-1:4], a_2[WORD-1:4]);
  pk_mont_gate #(WORD - 1) take_b (clk, reads_b_0, b_1[WORD-1:1], b_2[WORD-1:1]);
  pk_mont_gate #(WORD) take_c (clk, read_c_5 || direct_read, c_6, c_7);
  always @(posedge clk) begin
    {reads_a_1, reads_b_1} <= {reads_a_0, reads_b_0};
    low_a_2 <= reads_a_1 ? a_1[3:0] : k_1;
    low_b_2 <= reads_b_1 ? b_1[0] : one_1;
  end
  assign {a_2[3:0], b_2[0]} = {low_a_2, low_b_2};
  assign direct_read_data = c_7;

  // c - a*b is the complement of (the complement of c) + a*b.
  pk_mont_select #(WORD) complement (clk, invert_6, ~c_7, c_7, addend_7);

  wire [ROW-1:0] x_7, y_7, z_7;
  /* verilator lint_off UNUSEDSIGNAL */  // only the fold reads them, and not their top
  wire [ROW-1:0] u_8, v_8;
  /* verilator lint_on UNUSEDSIGNAL */
  pk_mont_word_product #(.LIMBS(LIMBS), .LIMB_BITS(LIMB_BITS), .ROW(ROW), .DSP_BITS(DSP_BITS)) array (
      .clk(clk), .a(a_2), .b(b_2), .twice(twice_1), .x(x_7), .y(y_7), .z(z_7)
  );
  pk_mont_accumulator #(.WORD(WORD), .ROW(ROW), .FOLD(FOLD)) accumulator (
      .clk(clk), .x(x_7), .y(y_7), .z(z_7), .addend(addend_7), .round(round_7),
      .column_end(column_end_7), .last(last_7), .negate(negate_7), .invert(invert_7),
      .u_q(u_8), .v_q(v_8), .word(word_10), .overflow(overflow_10)
  );

  generate
    if (FOLD != 0) begin : g_fold
      wire is_25519_8;
      wire [262:0] word_12;
      pk_delay #(1, 8) to_8 (clk, folding_0 && test_0, is_25519_8);
      pk_mont_fold #(.CURVE25519(CURVE25519)) reducer (
          .clk(clk), .is_25519(is_25519_8), .u(u_8[531:0]), .v(v_8[531:0]), .word(word_12)
      );
      pk_mont_select #(WORD) choose (clk, folding_q[11], {9'd0, word_12}, word_10, computed);
    end else begin : g_no_fold
      assign computed = word_10;
    end
  endgenerate

  // For `make bench` (sim/model/meter.h). The array counts as one multiplier, and sums as no work for it.
  wire meter_busy  /* verilator public_flat_rd */;
  wire meter_units  /* verilator public_flat_rd */;
  assign meter_busy  = product_0 && !linear_0;
  assign meter_units = 1'b1;
endmodule

`default_nettype wire
