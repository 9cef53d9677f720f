// A carry-select adder: both sums of each 32-bit segment in one cycle, and the choice in the next.
// `carry_in` comes one cycle after u and v, and `sum` and `carry_out` follow it within that cycle.
`default_nettype none

module pk_mont_resolve #(
    parameter integer WIDTH = 272
) (
    input  wire             clk,
    input  wire [WIDTH-1:0] u, v,
    input  wire             carry_in,
    output wire [WIDTH-1:0] sum,
    output wire             carry_out
);
  /* verilator tracing_off */
  localparam integer SEGMENT = 32;  // the longest carry chain
  localparam integer SEGMENTS = (WIDTH + SEGMENT - 1) / SEGMENT;

  // The carries between the segments ride on a short chain of their own. Each segment has two of
  // its bits: one that makes or passes the carry, and one that shows it, inverted.
  wire [2*SEGMENTS-1:0] makes, passes;
  /* verilator lint_off UNUSEDSIGNAL */  // only the bits that show a carry
  wire [2*SEGMENTS-1:0] chain = makes + passes + {{2 * SEGMENTS - 1{1'b0}}, carry_in};
  /* verilator lint_on UNUSEDSIGNAL */
  assign carry_out = !chain[2*SEGMENTS-1];

  genvar i;
  generate
    for (i = 0; i < SEGMENTS; i = i + 1) begin : g_segment
      localparam integer LOW = i * SEGMENT;
      localparam integer N = WIDTH - LOW < SEGMENT ? WIDTH - LOW : SEGMENT;

      reg [N:0] without_q, with_q;
      always @(posedge clk) begin
        without_q <= {1'b0, u[LOW+:N]} + {1'b0, v[LOW+:N]};
        with_q <= {1'b0, u[LOW+:N]} - {1'b1, ~v[LOW+:N]};  // u + v + 1, on one chain
      end
      assign makes[2*i+:2]  = {1'b0, without_q[N]};
      assign passes[2*i+:2] = {1'b1, with_q[N]};

      wire carry = i == 0 ? carry_in : !chain[i==0?0 : 2*i-1];
      assign sum[LOW+:N] = carry ? with_q[N-1:0] : without_q[N-1:0];
    end
  endgenerate
endmodule

`default_nettype wire
