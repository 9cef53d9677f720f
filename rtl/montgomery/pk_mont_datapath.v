// The arithmetic unit and its working memory: runs the instructions of pk_mont_walker in order, one
// beat a cycle, through this pipeline:
//
//   0 address   1 RAM   2 operands   3 digits   4 M   5 P   6 tile sums   7 word product
//   8 column sum   9 segment sums   10 result, written
//
// An instruction waits until fewer than `distance_ab` earlier ones have results that are too late
// for its factors, and fewer than `distance_c` too late for its addend, which is read in stage 5.
// The assembler sets the distances, so the timing never depends on an address or a value.
`default_nettype none

module pk_mont_datapath #(
    parameter integer LIMBS      = 4,
    parameter integer LIMB_BITS  = 68,
    parameter integer INDEX_BITS = 4
) (
    input  wire                       clk,
    input  wire                       rst,
    input  wire [     INDEX_BITS-1:0] top,
    input  wire                       valid,
    output wire                       ready,
    output wire                       idle,        // every result is written, and `carry` is final
    input  wire [                1:0] shape,
    input  wire [                7:0] a, b, c, d,  // LINEAR: b is the constant k, below 16
    input  wire                       square,      // a and b are the same
    input  wire                       twice,
    input  wire                       a_is_one,
    input  wire                       has_c,
    input  wire                       subtract,
    input  wire                       test,        // LINEAR, k = 1: keep the carry or borrow
    input  wire [                1:0] write_when,  // bit 0: if not `carry`; bit 1: if `carry`
    input  wire [                3:0] distance_ab, distance_c,
    output reg                        carry,

    // Direct access to the working memory, while idle. A word is read two cycles after its
    // address, and written one cycle after it.
    input  wire                       direct_read,
    input  wire [     INDEX_BITS+5:0] direct_read_address,
    input  wire                       direct_write,
    input  wire [     INDEX_BITS+5:0] direct_write_address,
    input  wire [LIMBS*LIMB_BITS-1:0] direct_write_data,
    output wire [LIMBS*LIMB_BITS-1:0] direct_read_data
);
  localparam integer WORD = LIMBS * LIMB_BITS;
  localparam integer ADDRESS = INDEX_BITS + 6;
  localparam integer ROW = 2 * WORD + INDEX_BITS + 2;
  localparam [WORD-1:0] ZERO = 0;

  // A name that ends in a number belongs to that stage.
  wire walker_ready, walker_busy, beat_0, linear_0, product_0, bottom_0, twice_0, round_0;
  wire column_end_0, last_0, result_0, a_is_one_0, has_c_0, subtract_0, test_0;
  wire [1:0] write_when_0;
  wire [ADDRESS-1:0] a_0, b_0, c_0, d_0;
  wire start = valid && ready;

  pk_mont_walker #(.INDEX_BITS(INDEX_BITS), .TAG_BITS(6)) walker (
      .clk(clk), .rst(rst), .top(top), .start(start), .ready(walker_ready), .busy(walker_busy),
      .shape(shape), .square(square), .twice(twice), .a(a), .b(b), .c(c), .d(d),
      .tag({a_is_one, has_c, subtract, test, write_when}),
      .beat(beat_0), .beat_a(a_0), .beat_b(b_0), .beat_c(c_0), .beat_d(d_0),
      .beat_linear(linear_0), .beat_product(product_0), .beat_bottom(bottom_0),
      .beat_twice(twice_0), .beat_round(round_0), .beat_column_end(column_end_0),
      .beat_last(last_0), .beat_result(result_0),
      .beat_tag({a_is_one_0, has_c_0, subtract_0, test_0, write_when_0})
  );

  // The interlock. Three cycles pass from a count's decrement to a waiting instruction's stage 0.
  reg [9:1] beat_q;
  reg [8:1] finishing_q;
  reg [3:0] late_ab_q, late_c_q;
  reg draining_q;

  assign ready = walker_ready && late_ab_q < distance_ab && late_c_q < distance_c;
  assign idle  = !walker_busy && !draining_q;

  always @(posedge clk) begin
    beat_q      <= {beat_q[8:1], beat_0};
    finishing_q <= {finishing_q[7:1], beat_0 && last_0};
    draining_q  <= walker_busy || beat_0 || beat_q != 0;
    if (start != finishing_q[8]) late_ab_q <= start ? late_ab_q + 1'b1 : late_ab_q - 1'b1;
    if (start != finishing_q[3]) late_c_q <= start ? late_c_q + 1'b1 : late_c_q - 1'b1;
    if (rst) {beat_q, finishing_q, late_ab_q, late_c_q, draining_q} <= 0;
  end

  // What the later stages need to know of a beat.
  reg test_10;
  wire word_0 = beat_0 && column_end_0;
  wire twice_1, one_2, read_c_5, invert_6, round_7, column_end_7, last_7, invert_7, test_9;
  wire overflow_10;
  wire [3:0] k_2;
  wire [1:0] write_when_9;
  wire [ADDRESS-1:0] c_5, d_9;

  pk_delay #(1, 1) to_1 (clk, twice_0, twice_1);
  pk_delay #(5, 2) to_2 (
      clk, {product_0 && a_is_one_0 && bottom_0, product_0 && linear_0 ? b_0[3:0] : 4'd0},
      {one_2, k_2}
  );
  pk_delay #(ADDRESS + 1, 5) to_5 (clk, {c_0, word_0 && has_c_0}, {c_5, read_c_5});
  pk_delay #(1, 6) to_6 (clk, word_0 && subtract_0, invert_6);
  pk_delay #(1, 1) to_7_invert (clk, invert_6, invert_7);
  pk_delay #(3, 7) to_7 (clk, {round_0, column_end_0, last_0}, {round_7, column_end_7, last_7});
  pk_delay #(ADDRESS + 3, 9) to_9 (
      clk, {d_0, last_0 && test_0, column_end_0 && result_0 ? write_when_0 : 2'd0},
      {d_9, test_9, write_when_9}
  );

  wire carry_d = test_10 ? overflow_10 : carry;
  always @(posedge clk) begin
    test_10 <= beat_q[9] && test_9;
    carry   <= carry_d;
  end

  // Three copies of the memory make three read ports. Each has its own write enable and address.
  wire [WORD-1:0] a_1, b_1, c_6, word_10, written_10;
  pk_mont_select #(WORD) source (clk, direct_write, direct_write_data, word_10, written_10);

  genvar i;
  generate
    for (i = 0; i < 3; i = i + 1) begin : g_copy
      // Vivado reads the mark on the declarations, and Yosys on the block.
      (* keep = "true" *) reg write_10;
      (* keep = "true" *) reg [ADDRESS-1:0] d_10;
      (* keep *) always @(posedge clk) begin
        write_10 <= direct_write || beat_q[9] && write_when_9[carry_d];
        d_10     <= direct_write ? direct_write_address : d_9;
      end

      wire [ADDRESS-1:0] read =
          i == 0 ? a_0 : i == 1 ? b_0 : direct_read ? direct_read_address : c_5;
      wire [WORD-1:0] word;
      pk_mont_ram #(WORD, ADDRESS) ram (clk, write_10, d_10, written_10, read, word);
    end
  endgenerate
  assign a_1 = g_copy[0].word;
  assign b_1 = g_copy[1].word;
  assign c_6 = g_copy[2].word;

  // A block RAM takes nearly a whole cycle, so only a register's reset follows it.
  reg [WORD-1:0] a_2, b_2, c_7;
  wire [WORD-1:0] taken_a_1, taken_b_1, taken_c_6, addend_7;
  pk_mont_select #(WORD) take_a (clk, product_0 && !a_is_one_0, a_1, ZERO, taken_a_1);
  pk_mont_select #(WORD) take_b (clk, product_0 && !linear_0, b_1, ZERO, taken_b_1);
  pk_mont_select #(WORD) take_c (clk, read_c_5 || direct_read, c_6, ZERO, taken_c_6);
  always @(posedge clk) begin
    a_2 <= taken_a_1;
    b_2 <= taken_b_1;
    c_7 <= taken_c_6;
  end
  assign direct_read_data = c_7;

  // c - a*b is the complement of (the complement of c) + a*b.
  pk_mont_select #(WORD) complement (clk, invert_6, ~c_7, c_7, addend_7);

  wire [ROW-1:0] x_7, y_7, z_7;
  pk_mont_word_product #(.LIMBS(LIMBS), .LIMB_BITS(LIMB_BITS), .ROW(ROW)) array (
      .clk(clk), .a(a_2 | {ZERO[WORD-1:1], one_2}), .b(b_2 | {ZERO[WORD-1:4], k_2}),
      .twice(twice_1), .x(x_7), .y(y_7), .z(z_7)
  );
  pk_mont_accumulator #(.WORD(WORD), .ROW(ROW)) accumulator (
      .clk(clk), .x(x_7), .y(y_7), .z(z_7), .addend(addend_7), .round(round_7),
      .column_end(column_end_7), .last(last_7), .invert(invert_7),
      .word(word_10), .overflow(overflow_10)
  );

  // For `make bench` (sim/model/meter.h). The array counts as one multiplier, and sums as no work for it.
  wire meter_busy  /* verilator public_flat_rd */;
  wire meter_units  /* verilator public_flat_rd */;
  assign meter_busy  = product_0 && !linear_0;
  assign meter_units = 1'b1;
endmodule

`default_nettype wire
