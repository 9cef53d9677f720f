// The addition in the loop of pk_ladder_fast, whose header has the formulas: multipliers 0 and 1,
// and their factors' registers.
//
// After a second cycle, and from the loop's end on, those hold XS, ZT, XT and ZS. During a second
// cycle `xt` has the new ZS.
`default_nettype none

// Mapped by itself, the way from the multipliers back to their registers is two levels of LUTs.
(* keep_hierarchy = "yes" *)
module pk_ladder_sum #(
    parameter integer M        = 163,
    parameter integer BLINDING = 0
) (
    input  wire         clk,
    input  wire         enter,    // in place of a first cycle: makes S (lambda * x : lambda)
    input  wire         first,
    input  wire         second,
    input  wire [M-1:0] x,
    input  wire [M-1:0] lambda,
    input  wire [M-1:0] next_xt,  // in a second cycle
    input  wire [M-1:0] next_zt,
    output wire [M-1:0] sum,      // A + B in a first cycle, XS in a second
    output reg  [M-1:0] xs,
    output wire [M-1:0] zs,
    output reg  [M-1:0] xt,
    output wire [M-1:0] zt
);
  /* verilator tracing_off */
  localparam [M-1:0] ZERO = 0, ONE = 1;
  wire [M-1:0] p0, p1, squared;
  wire running = enter || first || second;

  pk_gf2m_matrix_multiplier #(.M(M)) multiplier0 (
      .clk(clk), .load(running), .clear(1'b0), .next_b(second ? next_zt : p1), .a(xs), .b(zt), .product(p0)
  );
  pk_gf2m_matrix_multiplier #(.M(M)) multiplier1 (
      .clk(clk), .load(running), .clear(1'b0), .next_b(second ? xt : x), .a(xt), .b(zs), .product(p1)
  );

  assign sum = p0 ^ p1;
  pk_gf2m_square #(.M(M), .COUNT(1)) square_sum (.a(sum), .power(squared));

  always @(posedge clk) begin
    if (enter) begin
      xs <= ZERO;
      xt <= BLINDING != 0 ? lambda : ONE;
    end else if (running) begin
      xs <= second ? sum : p0;
      xt <= second ? next_xt : squared;
    end
  end
endmodule

`default_nettype wire
