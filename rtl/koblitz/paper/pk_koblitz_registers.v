// The registers: 32 elements in normal basis, read through a cyclic shift.
//
// In the cycle after `read`, and until the next one, `operand` is the register squared `read_power`
// times, or the constant 0 or 1. So a squaring, or any power of τ on a stored point, costs no
// cycle. A read in the cycle of a write sees the old contents.
`default_nettype none

module pk_koblitz_registers #(
    parameter integer M = 163
) (
    input  wire         clk,
    input  wire         write,
    input  wire [  4:0] write_register,
    input  wire [M-1:0] write_value,
    input  wire         read,
    input  wire [  4:0] read_register,
    input  wire [  7:0] read_power,
    input  wire         read_zero,
    input  wire         read_one,
    output wire [M-1:0] operand
);
  reg [M-1:0] words[0:31];
  reg [M-1:0] coarse_q;
  reg [3:0] fine_power_q;
  wire [M-1:0] coarse;

  // Half of the shifter on either side of the pipeline register keeps both paths short.
  pk_gf2m_normal_frobenius #(
      .M(M),
      .STRIDE(16)
  ) coarse_shifter (
      .value(words[read_register]),
      .count(read_power[7:4]),
      .power(coarse)
  );

  pk_gf2m_normal_frobenius #(.M(M)) fine_shifter (
      .value(coarse_q),
      .count(fine_power_q),
      .power(operand)
  );

  always @(posedge clk) begin
    if (write) words[write_register] <= write_value;
    if (read) begin
      coarse_q <= read_zero || read_one ? {M{read_one}} : coarse;  // 1 has every coordinate set
      fine_power_q <= read_power[3:0];
    end
  end
endmodule

`default_nettype wire
