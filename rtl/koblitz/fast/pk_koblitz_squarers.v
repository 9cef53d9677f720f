// The linear unit of pk_koblitz_datapath: (u + v)^(2^squarings), with a register after at most three
// of the squarings. Latency: one cycle.
`default_nettype none

// Mapped by itself, it is as shallow as can be.
(* keep_hierarchy = "yes" *)
module pk_koblitz_squarers #(
    parameter integer M = 163
) (
    input  wire         clk,
    input  wire [M-1:0] u,
    input  wire [M-1:0] v,
    input  wire [  2:0] squarings,
    output reg  [M-1:0] middle,     // the result, before its last four squarings if it has so many
    output wire [M-1:0] result
);
  wire [M-1:0] low_power, high_power;
  reg four_q;

  pk_gf2m_power_unit #(.M(M), .POWER1(1), .POWER2(2), .POWER3(3)) low (
      .a(u ^ v), .select(squarings[1:0]), .power(low_power));
  pk_gf2m_square #(.M(M), .COUNT(4)) high (.a(middle), .power(high_power));

  always @(posedge clk) {four_q, middle} <= {squarings[2], low_power};
  assign result = four_q ? high_power : middle;
endmodule

`default_nettype wire
