// Finds the terms of the JTDFE of k and l, column by column from the top, with w = 5 and b <= 4.
//
// The blocks slide: each begins at a column that is not zero. `load` samples k and l. In any cycle
// at most one of these is high, and it stays so until the caller answers:
//   found      a term is in this column: the stored `point`, or its negative. Answer with `take`
//   exhausted  the column has no more terms. Answer with `step`, unless it is the `bottom` one
// A block's look-up costs one cycle.
`default_nettype none

module pk_koblitz_jtdfe #(
    parameter integer M = 163,
    parameter integer A = 1
) (
    input  wire         clk,
    input  wire         load,
    input  wire [M-1:0] k,
    input  wire [M-1:0] l,
    output reg          found,
    output wire [  4:0] point,
    output wire         negative,
    input  wire         take,
    output wire         exhausted,
    output wire         bottom,
    input  wire         step
);
  localparam integer W = 5;
  localparam integer TERM_BITS = 9;
  localparam [2:0] TOP = 4, NO_TERM = 7;  // places in a block
  localparam [1:0] Q_ALONE = 2'b10, BOTH = 2'b11;  // a column's digits that are 1

  reg [W-1:0] p_row_q, q_row_q;  // this column on top of the next four
  reg in_block_q, occupied_q;  // the second: this column is not zero
  reg [2:0] place_q;
  reg [3*TERM_BITS-1:0] entry_q;  // the block's remaining terms, the next one lowest

  wire ready;
  wire [1:0] column;
  wire [2:0] term_place;
  wire [3*TERM_BITS-1:0] entry;

  pk_koblitz_columns #(
      .M    (M),
      .A    (A),
      .AHEAD(W - 1)
  ) columns (
      .clk   (clk),
      .load  (load),
      .k     (k),
      .l     (l),
      .ready (ready),
      .pop   (step),
      .column(column),
      .bottom(bottom)
  );

  wire [1:0] top = {q_row_q[W-1], p_row_q[W-1]};
  pk_koblitz_blocks #(.A(A)) blocks (
      .block({top == BOTH, top == Q_ALONE, q_row_q[W-2:0], p_row_q[W-2:0]}),
      .entry(entry)
  );

  assign {term_place, negative, point} = entry_q[TERM_BITS-1:0];
  assign exhausted = in_block_q ? !found : ready && !occupied_q;

  always @(posedge clk) begin
    if (step) begin
      q_row_q <= {q_row_q[W-2:0], column[1]};
      p_row_q <= {p_row_q[W-2:0], column[0]};
      occupied_q <= q_row_q[W-2] || p_row_q[W-2];
    end

    if (!in_block_q) begin
      in_block_q <= occupied_q;
      found <= occupied_q && entry[TERM_BITS-1];  // of a first term's places, only TOP has that bit
      place_q <= TOP;
      entry_q <= entry;
    end else begin
      if (take) begin
        entry_q <= {NO_TERM, 6'd0, entry_q[3*TERM_BITS-1:TERM_BITS]};
        found   <= entry_q[2*TERM_BITS-1-:3] == place_q;
      end
      if (step) begin
        in_block_q <= place_q != 0;
        place_q <= place_q - 3'd1;
        found <= place_q != 0 && term_place == place_q - 3'd1;
      end
    end

    if (load) {in_block_q, occupied_q, found, p_row_q, q_row_q} <= {2 * W + 3{1'b0}};
  end
endmodule

`default_nettype wire
