// Finds the terms of the width-5 tau-adic NAFs of k and l, column by column from the top.
//
// The ports are those of pk_koblitz_jtdfe. A column has at most one term of each scalar.
`default_nettype none

module pk_koblitz_wtnaf #(
    parameter integer M = 163,
    parameter integer A = 1
) (
    input  wire         clk,
    input  wire         load,
    input  wire [M-1:0] k,
    input  wire [M-1:0] l,
    output wire         found,
    output wire [  4:0] point,
    output wire         negative,
    input  wire         take,
    output wire         exhausted,
    output wire         bottom,
    input  wire         step
);
  reg [3:0] p_digit_q, q_digit_q;  // the sign, and which multiple
  reg p_waits_q, q_waits_q;

  wire ready;
  wire [9:0] column;

  pk_koblitz_columns #(
      .M    (M),
      .A    (A),
      .NAF  (1),
      .AHEAD(0)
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

  assign found = p_waits_q || q_waits_q;
  assign exhausted = ready && !found;
  assign {negative, point[2:0]} = p_waits_q ? p_digit_q : q_digit_q;
  assign point[4:3] = {1'b0, !p_waits_q};

  always @(posedge clk) begin
    if (step) {q_digit_q, q_waits_q, p_digit_q, p_waits_q} <= column;
    if (take) begin  // P's term goes first
      q_waits_q <= q_waits_q && p_waits_q;
      p_waits_q <= 1'b0;
    end
    if (load) {q_waits_q, p_waits_q} <= 2'b00;
  end
endmodule

`default_nettype wire
