// Turns one instruction on numbers of n = top + 1 words into beats, one word product each, in the
// order of the result's columns. Instructions follow one another without a gap.
//
//   shape    computes                                     beats
//   LINEAR   d = c +- a*b modulo R, for an a of one word  n
//   LOW      d = c +- a*b modulo R                        n(n+1)/2
//   FULL     d = c +- a*b, with c and d of 2n words       n^2 + 1; a square takes n(n+1)/2 + 1
//   HIGH     d = (c + a*b)/R, which must be exact         n^2 + 1 - (n-1)(n-2)/2
//
// R is 2^(n*word bits). HIGH leaves out the columns below n - 2, and rounds to make up for them.
// An operand is the address of its lowest word; an upper half lies 2^INDEX_BITS words on.
// Latency: an instruction's first beat shows two cycles after `start`.
`default_nettype none

module pk_mont_walker #(
    parameter integer INDEX_BITS = 4,   // of a word within a number; at least 2
    parameter integer ADDRESS    = 11,  // bits
    parameter integer TAG_BITS   = 1
) (
    input  wire                  clk,
    input  wire                  rst,
    input  wire [INDEX_BITS-1:0] top,           // steady from the cycle before `start`
    input  wire                  start,         // only while ready
    output wire                  ready,
    output reg                   busy,
    input  wire [           1:0] shape,
    input  wire                  square,
    input  wire                  twice,         // no square: d = c +- 2*a*b
    input  wire [   ADDRESS-1:0] a, b, c, d,
    input  wire [  TAG_BITS-1:0] tag,           // handed on with every beat

    output reg                   beat,
    output reg  [   ADDRESS-1:0] beat_a, beat_b, beat_c, beat_d,
    output reg                   beat_linear,
    output reg                   beat_product,  // 0 in the top column, which only takes the carry
    output reg                   beat_bottom_a, // it has the lowest word of a
    output reg                   beat_bottom_b,
    output reg                   beat_twice,
    output reg                   beat_round,
    output reg                   beat_column_end,  // 1 between instructions, as is `beat_last`
    output reg                   beat_last,
    output reg                   beat_result,   // the column is a word of d
    output reg  [  TAG_BITS-1:0] beat_tag
);
  localparam [1:0] LINEAR = 2'd0, LOW = 2'd1, FULL = 2'd2, HIGH = 2'd3;
  localparam [INDEX_BITS-1:0] ZERO = 0, ONE = 1, TWO = 2;

  function [ADDRESS-1:0] address(input [ADDRESS-1:0] base, input upper, input [INDEX_BITS-1:0] index);
    address = base | {{ADDRESS - INDEX_BITS - 1{1'b0}}, upper, index};
  endfunction

  reg [1:0] shape_q;
  reg linear_q, square_q, twice_q, round_q;
  reg [ADDRESS-1:0] a_q, b_q, c_q, d_q;
  reg [TAG_BITS-1:0] tag_q;

  // The column is word `column_q` of the lower or upper half. This beat is a[i]*b[j], and `left_q`
  // more follow in the column. A square takes only i <= j.
  reg upper_q, at_top_q, column_end_q;
  reg [INDEX_BITS-1:0] column_q, i_q, j_q, left_q;
  reg [INDEX_BITS-1:0] below_top_q;  // top - 1, or 0
  reg [INDEX_BITS-1:0] third_q;      // top - 2
  reg one_word_q, two_words_q;       // at most

  wire [INDEX_BITS-1:0] first_column = shape == HIGH ? below_top_q : ZERO;
  wire from_bottom = shape != HIGH || two_words_q;

  // The next column, and j - i in its first beat.
  reg next_upper_q;
  wire [INDEX_BITS-1:0] next_column = at_top_q ? ZERO : column_q + ONE;
  reg next_at_top_q;
  reg [INDEX_BITS-1:0] span_q;  // of this column
  wire [INDEX_BITS-1:0] next_span = next_upper_q ? span_q - ONE : span_q + ONE;
  wire next_has_one_beat =
      linear_q || (next_upper_q ? span_q >> 1 == ZERO || square_q && span_q == TWO
                              : square_q && span_q == ZERO);

  // `ready` is for the instruction's source. Its twin loads the many registers here.
  wire ready_d = rst || (ready ? !start || one_word_q && (shape == LINEAR || shape == LOW) :
                         column_end_q ? next_at_top_q && (next_upper_q || linear_q) :
                         left_q == ONE && at_top_q && shape_q == LOW);
  (* keep = "true" *) reg ready_q, loads_q;  // Vivado reads the mark here, and Yosys below
  (* keep *) always @(posedge clk) ready_q <= ready_d;
  (* keep *) always @(posedge clk) loads_q <= ready_d;
  assign ready = ready_q;

  always @(posedge clk) begin
    below_top_q <= top == ZERO ? ZERO : top - ONE;
    third_q <= top - TWO;
    one_word_q <= top == ZERO;
    two_words_q <= top >> 1 == ZERO;
    busy <= !rst && (start || !ready);
    round_q <= 1'b0;

    if (loads_q) begin
      shape_q <= shape;
      linear_q <= shape == LINEAR;
      square_q <= square;
      twice_q <= twice;
      tag_q <= tag;
      {a_q, b_q, c_q, d_q} <= {a, b, c, d};
      round_q <= !from_bottom;
      upper_q <= 1'b0;
      next_upper_q <= one_word_q;
      at_top_q <= one_word_q;
      next_at_top_q <= two_words_q || shape == HIGH;
      column_end_q <= from_bottom;
      {column_q, span_q, left_q, j_q} <= {4{first_column}};
      i_q <= ZERO;
    end else if (column_end_q) begin
      upper_q <= next_upper_q;
      next_upper_q <= next_upper_q || next_at_top_q;
      at_top_q <= next_at_top_q;
      next_at_top_q <= next_at_top_q ? one_word_q : at_top_q ? two_words_q : column_q == third_q;
      column_end_q <= next_has_one_beat;
      column_q <= next_column;
      span_q <= next_span;
      left_q <= square_q ? next_span >> 1 : next_span;
      i_q <= !next_upper_q ? ZERO : at_top_q ? ONE : column_q + TWO;
      j_q <= next_upper_q ? top : next_column;
    end else begin
      column_end_q <= left_q == ONE;
      left_q <= left_q - ONE;
      i_q <= i_q + ONE;
      j_q <= j_q - ONE;
    end
  end

  always @(posedge clk) begin
    beat            <= busy && !rst;
    beat_a          <= address(a_q, 1'b0, i_q);
    beat_b          <= address(b_q, 1'b0, j_q);
    beat_c          <= address(c_q, upper_q, column_q);
    beat_d          <= address(d_q, upper_q && shape_q == FULL, column_q);
    beat_linear     <= linear_q;
    beat_product    <= busy && !(upper_q && at_top_q);
    beat_bottom_a   <= i_q == ZERO;
    beat_bottom_b   <= j_q == ZERO;
    beat_twice      <= twice_q || square_q && i_q != j_q;
    beat_round      <= busy && round_q;
    beat_column_end <= !busy || column_end_q;
    beat_last       <= ready;
    beat_result     <= upper_q || shape_q != HIGH;
    beat_tag        <= tag_q;
  end
endmodule

`default_nettype wire
