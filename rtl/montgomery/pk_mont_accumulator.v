// Sums the word products of a long multiplication column by column, and yields one word a column.
//
// Each cycle adds x + y + z + addend, and 2^(2*WORD-1) with `round`. After a cycle with
// `column_end` the low word leaves and the rest carries into the next column; after one with `last`
// as well, the sum starts from 0. A sum must stay below 2^(ROW-1). After a cycle with `negate`, and
// without `column_end`, it changes its sign; such a sum is for pk_mont_fold alone.
// Latency: three cycles, to `word` (complemented with `invert`) and `overflow`, the bit above it.
`default_nettype none

module pk_mont_accumulator #(
    parameter integer WORD = 272,
    parameter integer ROW  = 552,  // at least 2*WORD + 1
    parameter integer FOLD = 1     // without it, `negate` must be 0
) (
    input  wire            clk,
    input  wire [ ROW-1:0] x, y, z,
    input  wire [WORD-1:0] addend,
    input  wire            round,
    input  wire            column_end,
    input  wire            last,        // only with `column_end`
    input  wire            negate,
    input  wire            invert,
    output reg  [ ROW-1:0] u_q, v_q,    // the sum, one cycle later
    output reg  [WORD-1:0] word,
    output reg             overflow
);
  /* verilator tracing_off */
  localparam integer REST = ROW - WORD;
  localparam [WORD-1:0] ZERO = 0;

  reg [1:0] column_end_q, last_q;  // bit 0 goes with the sum, and bit 1 with the segments
  reg invert_q, negate_q;
  always @(posedge clk) begin
    column_end_q <= {column_end_q[0], column_end};
    last_q       <= {last_q[0], last};
    invert_q     <= invert;
    negate_q     <= negate;
  end

  // The sum is u + v modulo 2^ROW. As it is small, the rows wrap exactly if one has its top bit
  // set, and the shift by a word must then take that 2^ROW away. So it always does, by ones on top
  // of u, and a bit of v gives it back.
  wire [ROW-1:0] u, v, signed_u, signed_v, kept_u, kept_v, ones, twos, fours;
  wire [REST-1:0] moved_u, moved_v;
  wire [WORD-1:0] refund = {ZERO[WORD-1:1], last_q[0] || !u_q[ROW-1] && !v_q[ROW-1]};

  generate
    if (FOLD != 0) begin : g_negate  // -(u + v) is ~u + ~v + 2
      pk_mont_select #(ROW) negate_u (clk, negate, ~u_q, u_q, signed_u);
      pk_mont_select #(ROW) negate_v (clk, negate, ~v_q, v_q, signed_v);
    end else begin : g_plain
      assign signed_u = u_q;
      assign signed_v = v_q;
    end
  endgenerate

  pk_mont_select #(REST) move_u (clk, column_end, u_q[ROW-1:WORD], signed_u[REST-1:0], moved_u);
  pk_mont_select #(REST) move_v (clk, column_end, v_q[ROW-1:WORD], signed_v[REST-1:0], moved_v);
  pk_mont_select #(REST) clear_u (clk, last, {REST{1'b0}}, moved_u, kept_u[REST-1:0]);
  pk_mont_select #(REST) clear_v (clk, last, {REST{1'b0}}, moved_v, kept_v[REST-1:0]);
  pk_mont_select #(WORD) top_u (clk, column_end, ~ZERO, signed_u[ROW-1:REST], kept_u[ROW-1:REST]);
  pk_mont_select #(WORD) top_v (clk, column_end, refund, signed_v[ROW-1:REST], kept_v[ROW-1:REST]);

  wire [ROW-1:0] extra = {{ROW - 2 * WORD{1'b0}}, round, {WORD - 1{1'b0}}, addend};
  localparam [ROW-1:0] EXTRA = {{ROW - 2 * WORD{1'b0}}, 1'b1, {WORD - 1{1'b0}}, ~ZERO};
  pk_mont_counter #(ROW, {{5 * ROW{1'b1}}, EXTRA}) add (
      x, y, z, kept_u, kept_v, extra, ones, twos, fours
  );
  pk_mont_add3 #(ROW) merge (ones, twos, fours | {{ROW - 2{1'b0}}, negate_q, 1'b0}, u, v);
  always @(posedge clk) begin
    u_q <= u;
    v_q <= v;
  end

  reg carry_q, above_q;
  wire carry_out;
  wire [WORD-1:0] resolved, word_d;
  pk_mont_resolve #(WORD) resolve (clk, u_q[WORD-1:0], v_q[WORD-1:0], carry_q, resolved, carry_out);
  pk_mont_select #(WORD) complement (clk, invert_q, ~resolved, resolved, word_d);
  always @(posedge clk) begin
    word     <= word_d;
    above_q  <= u_q[WORD] ^ v_q[WORD];
    overflow <= above_q ^ carry_out;
    if (last_q[1]) carry_q <= 1'b0;
    else if (column_end_q[1]) carry_q <= carry_out;
  end
endmodule

`default_nettype wire
