// A wide register that takes `in`, or else 0, as `open_next` said a cycle before. The flip-flops' resets
// do that, so it needs no LUT. As in pk_mont_select, each 32 bits have a copy of the control.
`default_nettype none

module pk_mont_gate #(
    parameter integer WIDTH = 272
) (
    input  wire             clk,
    input  wire             open_next,
    input  wire [WIDTH-1:0] in,
    output reg  [WIDTH-1:0] out
);
  /* verilator tracing_off */
  localparam integer GROUP = 32;
  wire [WIDTH-1:0] gated;

  genvar low;
  generate
    for (low = 0; low < WIDTH; low = low + GROUP) begin : g_group
      localparam integer N = WIDTH - low < GROUP ? WIDTH - low : GROUP;
      (* keep = "true" *) reg shut_q;  // Vivado reads the mark here, and Yosys below
      (* keep *) always @(posedge clk) shut_q <= !open_next;
      assign gated[low+:N] = shut_q ? {N{1'b0}} : in[low+:N];
    end
  endgenerate

  always @(posedge clk) out <= gated;
endmodule

`default_nettype wire
