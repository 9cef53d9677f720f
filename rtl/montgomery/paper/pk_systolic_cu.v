// The block CU: the quotient word u = (a0 + x*y0) * m' mod b, on two multipliers.
//
//   cycle 0                 reads `y0`
//   cycle 1                 reads `x`
//   cycle 2 (`accumulate`)  reads `first` and `a0`, which counts as 0 with `first`
//   cycle 3                 `u` is valid
//
// The row yields a0 only one cycle before it needs u, so the sum is expanded to
// x*(y0*m') + a0*m', and the first term is made while a0 is under way. No sum feeds
// a product, which Yosys would move into the DSP's pre-adder.
`default_nettype none

module pk_systolic_cu #(
    parameter integer WORD_BITS = 16
) (
    input  wire                 clk,
    input  wire [WORD_BITS-1:0] m_prime,     // -1/m mod b
    input  wire [WORD_BITS-1:0] x,
    input  wire [WORD_BITS-1:0] y0,
    input  wire                 accumulate,
    input  wire                 first,
    input  wire [WORD_BITS-1:0] a0,
    output wire [WORD_BITS-1:0] u
);
  // Kept, or Yosys copies it into the next DSP's input, which lengthens the critical path.
  (* keep = "true" *)
  reg  [WORD_BITS-1:0] u_q;  // y0*m' in cycle 1
  reg  [WORD_BITS-1:0] term_q;  // x*y0*m' in cycle 2

  wire [WORD_BITS-1:0] factor = accumulate ? a0 & {WORD_BITS{!first}} : y0;
  wire [WORD_BITS-1:0] addend = accumulate ? term_q : {WORD_BITS{1'b0}};

  always @(posedge clk) begin
    u_q <= factor * m_prime + addend;
    term_q <= x * u_q;
  end

  assign u = u_q;
endmodule

`default_nettype wire
