// A wide two-way multiplexer whose select is given one cycle early. Each GROUP bits have their own
// copy of the select's register, so that no net has to cross the whole array.
`default_nettype none

module pk_mont_select #(
    parameter integer WIDTH = 272,
    parameter integer GROUP = 32
) (
    input  wire             clk,
    input  wire             select_next,
    input  wire [WIDTH-1:0] if_set, if_clear,
    output wire [WIDTH-1:0] out
);
  /* verilator tracing_off */
  genvar low;
  generate
    for (low = 0; low < WIDTH; low = low + GROUP) begin : g_group
      localparam integer N = WIDTH - low < GROUP ? WIDTH - low : GROUP;
      (* keep = "true" *) reg select_q;  // Vivado reads the mark here, and Yosys below
      (* keep *) always @(posedge clk) select_q <= select_next;
      assign out[low+:N] = select_q ? if_set[low+:N] : if_clear[low+:N];
    end
  endgenerate
endmodule

`default_nettype wire
