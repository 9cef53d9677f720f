// A BITS x BITS Toeplitz matrix over GF(2) times a vector, by LEVELS rounds of halving.
//
// The product is the middle BITS coefficients of v * diagonals, and is left as the sum of `first` and
// `second`, so that the reader can add them in a LUT of its own. A round makes three products of half
// the size, as in "A New Approach to Subquadratic Space Complexity Parallel Multipliers for Extended
// Binary Fields":
//
//   | mid   low | | v0 |   | mid * (v0 + v1) + (low  + mid) * v1 |
//   | high  mid | | v1 | = | mid * (v0 + v1) + (high + mid) * v0 |
//
// Each bit of its result has two terms, where Karatsuba's method has three and then a reduction.
//
// Latency: LATENCY cycles, 0 or 1. The register is behind the 3^LEVELS blocks.
`default_nettype none

// Mapped by itself, two rounds' sums before the blocks are one level of LUTs.
(* keep_hierarchy = "yes" *)
module pk_gf2_toeplitz #(
    parameter integer BITS    = 163,
    parameter integer LEVELS  = 2,    // at least 1
    parameter integer LATENCY = 0
) (
    input  wire              clk,
    input  wire [  BITS-1:0] v,
    input  wire [2*BITS-2:0] diagonals,
    output wire [  BITS-1:0] first,
    output wire [  BITS-1:0] second
);
  /* verilator tracing_off */
  localparam integer N = (BITS + (1 << LEVELS) - 1) >> LEVELS;  // a block's size
  localparam integer PAD = (N << LEVELS) - BITS;
  localparam integer PARTS = (N / 3 + 2 * (N % 3) + 5) / 6;  // a lone column takes two inputs of a LUT
  localparam integer LOW = 0, MID = 1, HIGH = 2;

  // After `level` rounds there are 3^level products. Product p has the children 3p + LOW, MID and HIGH.
  genvar level, p, i;
  generate
    for (level = 0; level <= LEVELS; level = level + 1) begin : g_split
      localparam integer SIZE = N << (LEVELS - level);
      for (p = 0; p < 3 ** level; p = p + 1) begin : g_product
        wire [SIZE-1:0] x;
        wire [2*SIZE-2:0] t;
        if (level == 0) begin : g_whole
          assign x = {{PAD{1'b0}}, v};
          assign t = {{PAD{1'b0}}, diagonals, {PAD{1'b0}}};
        end else if (p % 3 == MID) begin : g_mid
          assign x = g_split[level-1].g_product[p/3].x[0+:SIZE] ^ g_split[level-1].g_product[p/3].x[SIZE+:SIZE];
          assign t = g_split[level-1].g_product[p/3].t[SIZE+:2*SIZE-1];
        end else begin : g_corner
          assign x = g_split[level-1].g_product[p/3].x[(p%3==LOW?SIZE : 0)+:SIZE];
          assign t = g_split[level-1].g_product[p/3].t[p%3*SIZE+:2*SIZE-1]
              ^ g_split[level-1].g_product[p/3].t[SIZE+:2*SIZE-1];
        end
      end
    end

    for (level = 0; level < LEVELS; level = level + 1) begin : g_join
      for (p = 0; p < 3 ** (LEVELS - level); p = p + 1) begin : g_product
        wire [(N<<level)-1:0] y;
        if (level == 0) begin : g_block
          wire [PARTS*N-1:0] parts, staged;
          pk_gf2_toeplitz_block #(.N(N), .PARTS(PARTS)) block (
              .v(g_split[LEVELS].g_product[p].x), .diagonals(g_split[LEVELS].g_product[p].t), .parts(parts)
          );
          pk_delay #(.WIDTH(PARTS * N), .CYCLES(LATENCY)) stage (.clk(clk), .in(parts), .out(staged));
          for (i = 0; i < PARTS; i = i + 1) begin : g_part
            wire [N-1:0] sum;
            if (i == 0) begin : g_first
              assign sum = staged[0+:N];
            end else begin : g_next
              assign sum = g_part[i-1].sum ^ staged[i*N+:N];
            end
          end
          assign y = g_part[PARTS-1].sum;
        end else begin : g_round
          assign y = {g_join[level-1].g_product[3*p+HIGH].y, g_join[level-1].g_product[3*p+LOW].y}
              ^ {2{g_join[level-1].g_product[3*p+MID].y}};
        end
      end
    end
  endgenerate

  /* verilator lint_off UNUSEDSIGNAL */  // the padding
  wire [BITS+PAD-1:0] corners = {g_join[LEVELS-1].g_product[HIGH].y, g_join[LEVELS-1].g_product[LOW].y};
  wire [BITS+PAD-1:0] mids = {2{g_join[LEVELS-1].g_product[MID].y}};
  /* verilator lint_on UNUSEDSIGNAL */
  assign first  = corners[BITS-1:0];
  assign second = mids[BITS-1:0];
endmodule

`default_nettype wire
