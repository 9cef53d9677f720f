// x + y + z modulo 2^WORD. With 32 bits it is combinational. With 64 the carry chain needs a cycle
// to itself, so the sum comes one cycle late.
`default_nettype none

module pk_sha2_add3 #(
    parameter integer WORD = 32
) (
    input  wire            clk,
    input  wire [WORD-1:0] x, y_xor_z, z,
    output wire [WORD-1:0] sum
);
  /* verilator tracing_off */
  /* verilator lint_off UNUSEDSIGNAL */  // their bits 0 are equal
  wire [WORD-1:0] odd_0, propagates_0, odd, propagates;
  /* verilator lint_on UNUSEDSIGNAL */

  pk_sha2_carry_save #(WORD) save (x, y_xor_z, z, odd_0, propagates_0);
  pk_delay #(.WIDTH(WORD), .CYCLES(WORD / 64))
      delay_odd (clk, odd_0, odd),
      delay_propagates (clk, propagates_0, propagates);

  // Nothing carries out of bit 0.
  assign sum = {odd[WORD-1:1] + (odd[WORD-1:1] ^ propagates[WORD-1:1]), propagates[0]};
endmodule

`default_nettype wire
