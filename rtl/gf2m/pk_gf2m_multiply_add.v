// a * b + c in GF(2^M). a and b come LATENCY cycles before c and the result.
//
// With PASSES = 1 this is pk_gf2m_multiplier, and with 3 pk_gf2m_folded_multiplier, which alone
// reads `pass`.
`default_nettype none

// Mapped by itself, the addend goes into the product's last LUTs, and the sums are as fast as can be.
(* keep_hierarchy = "yes" *)
module pk_gf2m_multiply_add #(
    parameter integer M       = 163,
    parameter integer LATENCY = 0,    // up to 2 in one pass, and 4 in three
    parameter integer PASSES  = 1
) (
    input  wire         clk,
    /* verilator lint_off UNUSEDSIGNAL */  // in one pass
    input  wire [  1:0] pass,
    /* verilator lint_on UNUSEDSIGNAL */
    input  wire [M-1:0] a,
    input  wire [M-1:0] b,
    input  wire [M-1:0] c,
    output wire [M-1:0] result
);
  wire [M-1:0] product;
  assign result = product ^ c;

  generate
    if (PASSES == 1) begin : g_full
      pk_gf2m_multiplier #(
          .M      (M),
          .LATENCY(LATENCY)
      ) multiplier (
          .clk(clk), .a(a), .b(b), .product(product)
      );
    end else if (PASSES == 3 && LATENCY == 4) begin : g_folded
      pk_gf2m_folded_multiplier #(
          .M(M)
      ) multiplier (
          .clk(clk), .pass(pass), .a(a), .b(b), .product(product)
      );
    end else begin : g_check
      ERROR_pk_gf2m_multiply_add_has_no_such_PASSES_and_LATENCY error ();
    end
  endgenerate
endmodule

`default_nettype wire
