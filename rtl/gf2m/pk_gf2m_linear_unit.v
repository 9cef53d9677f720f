// The linear unit of pk_gf2m_datapath. Combinational.
//
//   select   0       1           2              3
//   result   u + v   (u + v)^2   u^(2^POWER2)   u^(2^POWER3)
//
// The higher powers leave v out, which saves them a level of LUTs. They are one chain of squarers with
// a tap. A squarer costs about one LUT a bit, far less than the dense matrix of a high power.
`default_nettype none

// Mapped by itself, it is as shallow as can be, and does not set the pace for other logic.
(* keep_hierarchy = "yes" *)
module pk_gf2m_linear_unit #(
    parameter integer M      = 163,
    parameter integer POWER2 = 2,    // POWER2 <= POWER3
    parameter integer POWER3 = 4
) (
    input  wire [M-1:0] u,
    input  wire [M-1:0] v,
    input  wire [  1:0] select,
    output wire [M-1:0] result
);
  /* verilator tracing_off */
  wire [M-1:0] sum = u ^ v;
  wire [M-1:0] tap1, tap2, tap3;

  pk_gf2m_square #(.M(M), .COUNT(1)) first (.a(sum), .power(tap1));
  pk_gf2m_square #(.M(M), .COUNT(POWER2)) second (.a(u), .power(tap2));
  pk_gf2m_square #(.M(M), .COUNT(POWER3 - POWER2)) third (.a(tap2), .power(tap3));

  assign result = select[1] ? (select[0] ? tap3 : tap2) : (select[0] ? tap1 : sum);
endmodule

`default_nettype wire
