// The array of the `fast` and `lean` Montgomery engines against the sums in its headers. It starts
// in any state.

module montgomery_tile #(
    parameter integer A_BITS     = 5,
    parameter integer B_BITS     = 4,
    parameter integer DIFFERENCE = 0,
    parameter integer LATENCY    = 3
) (
    input clk,
    input [A_BITS-1:0] a, a_minus,
    input [B_BITS-1:0] b, b_minus
);
  localparam integer ROW = A_BITS + B_BITS + 2;

  wire [ROW-1:0] x, y, z;
  dut tile (.*);

  wire valid;
  wire [A_BITS-1:0] p, q;
  wire [B_BITS-1:0] r, s;
  history #(2 * (A_BITS + B_BITS), LATENCY) past (clk, {a, a_minus, b, b_minus}, {p, q, r, s}, valid);

  wire signed [A_BITS:0] left = {1'b0, p} - {1'b0, q};
  wire signed [B_BITS:0] right = {1'b0, r} - {1'b0, s};
  wire signed [ROW-1:0] differences = left * right;
  wire [ROW:0] expected = DIFFERENCE ? {differences[ROW-1], differences} + (1 << ROW - 1) - 1
                                     : p * r;
  always @* if (valid) assert ({1'b0, x} + y + z == expected);
endmodule

module montgomery_word_product #(
    parameter integer WORD    = 8,
    parameter integer ROW     = 19,
    parameter integer LATENCY = 5
) (
    input clk, twice,
    input [WORD-1:0] a, b
);
  wire [ROW-1:0] x, y, z;
  dut array (.*);

  wire valid, doubled;
  wire [WORD-1:0] p, q;
  history #(1, LATENCY + 1) early (clk, twice, doubled, valid);
  history #(2 * WORD, LATENCY) past (clk, {a, b}, {p, q}, );

  wire [ROW-1:0] sum = x + y + z, product = p * q;
  always @* if (valid) assert (sum == product << doubled);
endmodule
