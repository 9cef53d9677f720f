// The parallel least-significant-digit multiplier for GF(2^M). Combinational.
//
// b is cut into digits, each digit multiplies all of a at once, and the shifted partial products
// are summed and reduced.
`default_nettype none

// Mapped by itself, the digits' sum and the reduction are as shallow as can be.
(* keep_hierarchy = "yes" *)
module pk_gf2m_digit_multiplier #(
    parameter integer M     = 163,
    parameter integer DIGIT = 41    // at least 3; so is the last digit, which has what is left
) (
    input  wire [M-1:0] a,
    input  wire [M-1:0] b,
    output wire [M-1:0] product
);
  /* verilator tracing_off */
  localparam integer DIGITS = (M + DIGIT - 1) / DIGIT;

  // A binary tree, with the children of node n at 2n and 2n + 1, and the digits as its leaves.
  genvar n;
  generate
    for (n = 1; n < 2 * DIGITS; n = n + 1) begin : g_node
      wire [2*M-2:0] sum;
      if (n < DIGITS) begin : g_sum
        assign sum = g_node[2*n].sum ^ g_node[2*n+1].sum;
      end else begin : g_digit
        localparam integer LOW = (n - DIGITS) * DIGIT;
        localparam integer BITS = LOW + DIGIT > M ? M - LOW : DIGIT;
        wire [BITS+M-2:0] partial;
        // Mapped once for all digits. Otherwise a flat synthesis of GF(2^571) takes too long.
        (* keep_hierarchy = "yes" *)
        pk_gf2_schoolbook #(
            .A_BITS(BITS),
            .B_BITS(M)
        ) schoolbook (
            .a(b[LOW+:BITS]),
            .b(a),
            .product(partial)
        );
        assign sum = {{M - BITS{1'b0}}, partial} << LOW;
      end
    end
  endgenerate

  pk_gf2m_reduce #(
      .M(M)
  ) reduction (
      .in (g_node[1].sum),
      .out(product)
  );
endmodule

`default_nettype wire
