// Delays a word by CYCLES clock cycles; a wire for 0.
//
// Three registers in a row become a shift register of LUTs, whose output comes 1.2 ns later than a
// flip-flop's. With EARLY, the last one stays a flip-flop.
`default_nettype none

module pk_delay #(
    parameter integer WIDTH  = 1,
    parameter integer CYCLES = 1,
    parameter integer EARLY  = 0
) (
    /* verilator lint_off UNUSEDSIGNAL */  // a wire needs no clock
    input  wire             clk,
    /* verilator lint_on UNUSEDSIGNAL */
    input  wire [WIDTH-1:0] in,
    output wire [WIDTH-1:0] out
);
  /* verilator tracing_off */
  genvar i;
  generate
    for (i = 0; i <= CYCLES; i = i + 1) begin : g_stage
      wire [WIDTH-1:0] word;
      if (i == 0) begin : g_input
        assign word = in;
      end else if (i == CYCLES && EARLY != 0) begin : g_flip_flop
        (* keep = "true" *) reg [WIDTH-1:0] word_q;  // Vivado reads the mark here, and Yosys below
        (* keep *) always @(posedge clk) word_q <= g_stage[i-1].word;
        assign word = word_q;
      end else begin : g_register
        reg [WIDTH-1:0] word_q;
        always @(posedge clk) word_q <= g_stage[i-1].word;
        assign word = word_q;
      end
    end
  endgenerate

  assign out = g_stage[CYCLES].word;
endmodule

`default_nettype wire
