// Reduction modulo the polynomial of GF(2^M). Combinational.
//
// With SQUARINGS = 0 it reduces a product of 2M - 1 bits. With SQUARINGS = k it takes an element a,
// and gives a^(2^k); pk_gf2m_square gives that use its name.
`default_nettype none

module pk_gf2m_reduce #(
    parameter integer M         = 163,
    parameter integer SQUARINGS = 0
) (
    input  wire [(SQUARINGS == 0 ? 2*M-1 : M)-1:0] in,
    output wire [                           M-1:0] out
);
  pk_gf2m_linear #(
      .M        (M),
      .MAP      (SQUARINGS == 0 ? "reduce" : "square"),
      .SQUARINGS(SQUARINGS)
  ) map (
      .in (in),
      .out(out)
  );
endmodule

`default_nettype wire
