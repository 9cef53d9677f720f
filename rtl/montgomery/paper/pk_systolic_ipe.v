// Initial processing element (IPE): word 0 of A <- (A + x_i*y + u_i*m) / b.
//
// It is a general element (see pk_systolic_gpe for the timing) with no carry in,
// whose low word is dropped: that is the division by b. The choice of u makes
// the dropped word zero, so `inexact` shows a wrong m'.
`default_nettype none

module pk_systolic_ipe #(
    parameter integer WORD_BITS = 16
) (
    input  wire                 clk,
    input  wire                 rst,
    // Word 0 of the operands.
    input  wire [WORD_BITS-1:0] y,
    input  wire [WORD_BITS-1:0] m,
    // To and from the MMC and the CU.
    input  wire                 enable_in,
    input  wire                 first_in,
    input  wire [WORD_BITS-1:0] x_in,
    input  wire [WORD_BITS-1:0] u_in,
    output wire                 inexact,     // in state 3, if the dropped word is not 0
    // To and from element 1.
    output wire                 enable_out,
    output wire                 first_out,
    output wire [WORD_BITS-1:0] x_out,
    output wire [WORD_BITS-1:0] u_out,
    output wire [  WORD_BITS:0] carry_out,
    input  wire [WORD_BITS-1:0] a_in         // word 0 of the old A
);
  wire [WORD_BITS-1:0] dropped;
  reg                  summed_q;

  pk_systolic_gpe #(
      .WORD_BITS(WORD_BITS)
  ) element (
      .clk       (clk),
      .rst       (rst),
      .y         (y),
      .m         (m),
      .enable_in (enable_in),
      .first_in  (first_in),
      .x_in      (x_in),
      .u_in      (u_in),
      .carry_in  ({WORD_BITS + 1{1'b0}}),
      .a_out     (dropped),
      .enable_out(enable_out),
      .first_out (first_out),
      .x_out     (x_out),
      .u_out     (u_out),
      .carry_out (carry_out),
      .a_in      (a_in)
  );

  always @(posedge clk) summed_q <= enable_out && !rst;

  wire nonzero;
  pk_systolic_nonzero #(WORD_BITS) check (dropped, nonzero);
  assign inexact = summed_q && nonzero;
endmodule

`default_nettype wire
