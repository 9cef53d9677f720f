// Converts k and l to two rows of tau-adic digits, and gives their columns from the top.
//
// A digit is 0 or 1. With NAF it is one of the width-5 non-adjacent form: its sign and which multiple
// it is, above a bit that says that it is not 0.
//
// `load` samples k and l. `ready` rises M + 6 cycles later, or with NAF 1 to 5 more, when all the
// columns are on a stack. `column` is then the highest that is not zero, or one above it, and each
// `pop` brings the next. Zeros follow the lowest. `bottom` is high once AHEAD of those are popped.
`default_nettype none

module pk_koblitz_columns #(
    parameter integer M     = 163,
    parameter integer A     = 1,
    parameter integer NAF   = 0,
    parameter integer AHEAD = 4
) (
    input  wire             clk,
    input  wire             load,
    input  wire [    M-1:0] k,
    input  wire [    M-1:0] l,
    output reg              ready,
    input  wire             pop,
    output wire [8*NAF+1:0] column,  // l's digit, k's digit
    output reg              bottom
);
  // The converters give places 2n and 2n + 1 as pair n, and the M + 8 digits begin at place M. The
  // NAF's come three pairs later, and end at most five later.
  localparam integer FIRST_PAIR = (M - 1) / 2, LAST_PAIR = M + 3;
  localparam integer LOWEST = M + 6 * NAF;
  localparam integer PAIR_BITS = $clog2(LAST_PAIR + 5 * NAF + 3);
  localparam integer STACK_BITS = $clog2(LAST_PAIR + 2 * NAF - FIRST_PAIR + 1);
  localparam integer DIGIT_BITS = 4 * NAF + 1;
  localparam integer WORD_BITS = DIGIT_BITS + 1;  // of a row's pair, as at most one is a NAF digit

  reg [PAIR_BITS-1:0] pair_q;  // the one that the converters put out; they take in pair_q + 2
  reg [PAIR_BITS:0] place_q;  // of `column`
  reg [1:0] folding_q, kept_q;  // which places of those two pairs are at M or above
  reg converted_q, empty_q;

  /* verilator lint_off UNUSEDSIGNAL */  // every number here fits the counters
  function is_pair(input [PAIR_BITS-1:0] pair, input integer number);
    is_pair = pair == number[PAIR_BITS-1:0];
  endfunction

  function is_place(input [PAIR_BITS:0] place, input integer number);
    is_place = place == number[PAIR_BITS:0];
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  wire [2*M-1:0] scalars = {l, k};
  wire [2*WORD_BITS-1:0] words, stacked;
  wire [1:0] complete, nonzero;

  genvar i;
  generate
    for (i = 0; i < 2; i = i + 1) begin : g_row
      wire [1:0] digits;
      pk_koblitz_converter #(
          .M(M),
          .A(A)
      ) converter (
          .clk    (clk),
          .load   (load),
          .k      (scalars[i*M+:M]),
          .odd    (pair_q[0]),
          .folding(folding_q),
          .digits (digits)
      );

      if (NAF == 1) begin : g_naf
        reg [5:0] state_q, word_q;
        wire [11:0] move;
        pk_koblitz_naf_moves #(.A(A)) moves (
            .situation({state_q, digits & kept_q}),
            .move     (move)
        );
        always @(posedge clk) {state_q, word_q} <= load ? 12'd0 : move;

        assign words[6*i+:6] = word_q;
        assign complete[i] = converted_q && state_q == 0;
        assign column[5*i+1+:4] = stacked[6*i+2+:4];
      end else begin : g_unsigned
        assign words[2*i+:2] = digits;
        assign complete[i] = converted_q;
      end

      wire [1:0] marks = stacked[WORD_BITS*i+:2];
      assign nonzero[i] = words[WORD_BITS*i+:2] != 0;
      assign column[DIGIT_BITS*i] = !empty_q && marks[place_q[0]];
    end
  endgenerate

  pk_register_file #(
      .WIDTH       (2 * WORD_BITS),
      .ADDRESS_BITS(STACK_BITS),
      .PORTS       (1)
  ) stack (
      .clk          (clk),
      .write        (!ready),
      .write_address(pair_q[STACK_BITS-1:0]),
      .write_data   (words),
      .read_address (place_q[STACK_BITS:1]),
      .read_data    (stacked)
  );

  always @(posedge clk) begin
    if (!ready) begin
      pair_q <= pair_q + 1'b1;
      folding_q[0] <= folding_q[1];
      kept_q[0] <= kept_q[1];
      if (is_pair(pair_q, FIRST_PAIR - 3)) folding_q[1] <= 1'b1;
      if (is_pair(pair_q, M - 3)) folding_q <= 2'b00;
      if (is_pair(pair_q, FIRST_PAIR - 1)) kept_q[1] <= 1'b1;
      if (is_pair(pair_q, LAST_PAIR - 1 + NAF)) converted_q <= 1'b1;
      if (kept_q[0] && nonzero != 0) place_q <= {pair_q, 1'b1};
      ready <= &complete;
    end else if (pop) begin
      place_q <= place_q - 1'b1;
      if (is_place(place_q, LOWEST)) empty_q <= 1'b1;
      if (is_place(place_q, LOWEST - AHEAD)) bottom <= 1'b1;
    end

    if (load) begin
      pair_q <= {{PAIR_BITS - 1{1'b1}}, 1'b0};
      place_q <= LOWEST[PAIR_BITS:0];
      {folding_q, kept_q, converted_q, empty_q, ready, bottom} <= 8'd0;
    end
  end
endmodule

`default_nettype wire
