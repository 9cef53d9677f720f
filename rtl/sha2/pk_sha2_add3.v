// x + y + z modulo 2^WORD. With 32 bits it is combinational. With 64 the carry chain needs a cycle
// to itself, so the sum comes one cycle late.
`default_nettype none

module pk_sha2_add3 #(
    parameter integer WORD = 32
) (
    input  wire            clk,
    input  wire [WORD-1:0] x, y, z,
    output wire [WORD-1:0] sum
);
  /* verilator tracing_off */
  wire [WORD-1:0] odd, carries;

  pk_delay #(.WIDTH(WORD), .CYCLES(WORD / 64))
      delay_odd (clk, x ^ y ^ z, odd),
      delay_carries (clk, (x & y | x & z | y & z) << 1, carries);

  assign sum = odd + carries;
endmodule

`default_nettype wire
