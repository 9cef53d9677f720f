// Turns one instruction on numbers of n = top + 1 words into beats, one word product each, in the
// order of the result's columns. Instructions follow one another without a gap.
//
//   shape    computes                                     beats
//   LINEAR   d = c +- a*k modulo R, k a small constant    n
//   LOW      d = c + a*b modulo R                         n(n+1)/2
//   FULL     d = c + a*b, with c and d of 2n words        n^2 + 1; a square takes n(n+1)/2 + 1
//   HIGH     d = (c + a*b)/R, which must be exact         n^2 + 1 - (n-1)(n-2)/2
//
// R is 2^(n*word bits). HIGH leaves out the columns below n - 2, and rounds to make up for them.
// Variables are addressed in units of 2^(INDEX_BITS-2) words; an upper half lies four units on.
// Latency: an instruction's first beat shows two cycles after `start`.
`default_nettype none

module pk_mont_walker #(
    parameter integer INDEX_BITS = 4,  // of a word within a number; at least 2
    parameter integer TAG_BITS   = 1
) (
    input  wire                  clk,
    input  wire                  rst,
    input  wire [INDEX_BITS-1:0] top,           // steady from the cycle before `start`
    input  wire                  start,
    output wire                  ready,
    output reg                   busy,
    input  wire [           1:0] shape,
    input  wire                  square,
    input  wire                  twice,         // FULL, no square: d = c + 2*a*b
    input  wire [           7:0] a, b, c, d,
    input  wire [  TAG_BITS-1:0] tag,           // handed on with every beat

    output reg                   beat,
    output reg  [INDEX_BITS+5:0] beat_a, beat_b, beat_c, beat_d,
    output reg                   beat_linear,
    output reg                   beat_product,  // 0 in the top column, which only takes the carry
    output reg                   beat_bottom,   // of column 0
    output reg                   beat_twice,
    output reg                   beat_round,
    output reg                   beat_column_end,  // 1 between instructions, as is `beat_last`
    output reg                   beat_last,
    output reg                   beat_result,   // the column is a word of d
    output reg  [  TAG_BITS-1:0] beat_tag
);
  localparam [1:0] LINEAR = 2'd0, LOW = 2'd1, FULL = 2'd2, HIGH = 2'd3;
  localparam [INDEX_BITS-1:0] ZERO = 0, ONE = 1;

  function [INDEX_BITS+5:0] address(input [7:0] unit, input upper, input [INDEX_BITS-1:0] index);
    address = {unit | {5'd0, upper, 2'd0}, {INDEX_BITS - 2{1'b0}}} | {6'd0, index};
  endfunction

  reg [1:0] shape_q;
  reg square_q, twice_q, round_q;
  reg [7:0] a_q, b_q, c_q, d_q;
  reg [TAG_BITS-1:0] tag_q;

  // The column is word `column_q` of the lower or upper half. This beat is a[i]*b[j], and `left_q`
  // more follow in the column. A square takes only i <= j.
  reg upper_q, last_column_q, column_end_q;
  reg [INDEX_BITS-1:0] column_q, i_q, j_q, left_q;
  reg [INDEX_BITS-1:0] below_top_q;  // top - 1, or 0

  wire linear = shape_q == LINEAR;
  wire last = column_end_q && last_column_q;
  wire [INDEX_BITS-1:0] first_column = shape == HIGH ? below_top_q : ZERO;

  // The next column, and j - i in its first beat.
  wire at_top = column_q == top;
  wire next_upper = upper_q || at_top;
  wire [INDEX_BITS-1:0] next_column = at_top ? ZERO : column_q + ONE;
  wire next_at_top = at_top ? top == ZERO : column_q == below_top_q;
  reg [INDEX_BITS-1:0] span_q;  // of this column
  wire [INDEX_BITS-1:0] next_span = linear ? ZERO : !next_upper ? span_q + ONE :
                                    span_q == ZERO ? ZERO : span_q - ONE;
  wire [INDEX_BITS-1:0] next_left = square_q ? next_span >> 1 : next_span;

  assign ready = !busy || last;

  always @(posedge clk) begin
    below_top_q <= top == ZERO ? ZERO : top - ONE;
    busy <= !rst && (start || !ready);
    round_q <= 1'b0;

    if (ready) begin
      shape_q <= shape;
      square_q <= square;
      twice_q <= twice;
      tag_q <= tag;
      {a_q, b_q, c_q, d_q} <= {a, b, c, d};
      round_q <= first_column != ZERO;
      upper_q <= 1'b0;
      last_column_q <= top == ZERO && (shape == LINEAR || shape == LOW);
      column_end_q <= first_column == ZERO;
      {column_q, span_q, left_q, j_q} <= {4{first_column}};
      i_q <= ZERO;
    end else if (column_end_q) begin
      upper_q <= next_upper;
      last_column_q <= next_at_top && (next_upper || linear || shape_q == LOW);
      column_end_q <= next_left == ZERO;
      column_q <= next_column;
      span_q <= next_span;
      left_q <= next_left;
      i_q <= linear ? next_column : next_upper ? next_column + ONE : ZERO;
      j_q <= next_upper ? top : next_column;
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
    beat_b          <= linear ? {{INDEX_BITS - 2{1'b0}}, b_q} : address(b_q, 1'b0, j_q);
    beat_c          <= address(c_q, upper_q, column_q);
    beat_d          <= address(d_q, upper_q && shape_q == FULL, column_q);
    beat_linear     <= linear;
    beat_product    <= busy && !(upper_q && last_column_q);
    beat_bottom     <= i_q == ZERO;
    beat_twice      <= twice_q || square_q && i_q != j_q;
    beat_round      <= busy && round_q;
    beat_column_end <= !busy || column_end_q;
    beat_last       <= ready;
    beat_result     <= upper_q || shape_q != HIGH;
    beat_tag        <= tag_q;
  end
endmodule

`default_nettype wire
