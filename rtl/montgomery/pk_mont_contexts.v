// Which kept contexts are whole, and for which stated length. Their numbers are in the working
// memory, and a program compares those with its operands before it trusts them.
//
// A program marks a context only after its last number is written. `clear` drops every mark, so
// nothing that a reset or a zeroize has cut short is ever used.
`default_nettype none

module pk_mont_contexts (
    input  wire       clk,
    input  wire       clear,
    input  wire       keep, forget, recall,
    input  wire [3:0] which,  // steady from the cycle before a command
    input  wire [9:0] bytes,
    output reg        kept,   // the answer to the last `recall`
    output wire       folds   // the mark of the context FOLD
);
  localparam integer FOLD = 0;

  reg [15:0] marks_q;
  reg [9:0] lengths[0:15];
  reg [9:0] length_q;
  reg mark_q;
  assign folds = marks_q[FOLD];

  always @(posedge clk) begin
    if (keep) lengths[which] <= bytes;
    length_q <= lengths[which];
    mark_q   <= marks_q[which];
    if (keep || forget) marks_q[which] <= keep;
    if (clear) marks_q <= 16'd0;
    if (recall) kept <= mark_q && length_q == bytes;
  end
endmodule

`default_nettype wire
