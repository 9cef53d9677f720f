// The trace a + a^2 + a^4 + ... of an element of GF(2^M), which is 0 or 1. Combinational.
//
// By Newton's identities on the polynomials of pk_gf2m_linear, only a few powers of z have trace 1:
// z^0, and z^(M-K) for each middle term z^K with an even K.
`default_nettype none

module pk_gf2m_trace #(
    parameter integer M = 163
) (
    input  wire [M-1:0] a,
    output wire         trace
);
  localparam [M-1:0] ONE = 1;
  localparam [M-1:0] OTHERS =
      M == 163 ? ONE << 157 :
      M == 233 ? ONE << 159 :
      M == 283 ? ONE << 271 :
      M == 571 ? ONE << 561 | ONE << 569 :
      M == 11  ? ONE << 9 :
      M == 13  ? ONE << 9 : 0;

  assign trace = ^(a & (ONE | OTHERS));
endmodule

`default_nettype wire
