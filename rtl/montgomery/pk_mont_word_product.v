// The array: a product of two words each cycle, on LIMBS*(LIMBS+1)/2 tiles instead of LIMBS^2.
//
// With limbs a_i, b_i and L = 2^LIMB_BITS, Karatsuba's identity for any number of limbs is
//
//   a*b = (sum of a_i*b_i*L^i) * (sum of L^j) + sum over i < j of (a_i - a_j)*(b_j - b_i)*L^(i+j).
//
// x + y + z = a*b modulo 2^ROW, or 2*a*b if `twice` was set in the cycle before a and b came.
// Latency: five cycles.
`default_nettype none

module pk_mont_word_product #(
    parameter integer LIMBS     = 4,   // 1 to 4
    parameter integer LIMB_BITS = 68,  // a multiple of 4, up to 68
    parameter integer ROW       = 552, // at least 2*LIMBS*LIMB_BITS + 3
    parameter integer DSP_BITS  = 25   // or 18
) (
    input  wire                       clk,
    input  wire [LIMBS*LIMB_BITS-1:0] a, b,
    input  wire                       twice,
    output reg  [            ROW-1:0] x, y, z
);
  /* verilator tracing_off */
  generate
    if (LIMBS < 1 || LIMBS > 4) begin : g_check
      ERROR_pk_mont_word_product_LIMBS_outside_1_to_4 error ();
    end
    if (LIMB_BITS < 4 || LIMB_BITS > 68 || LIMB_BITS % 4 != 0) begin : g_check_bits
      ERROR_pk_mont_word_product_LIMB_BITS_is_no_multiple_of_4_up_to_68 error ();
    end
    if (DSP_BITS != 25 && DSP_BITS != 18) begin : g_check_dsp
      ERROR_pk_mont_word_product_DSP_BITS_is_not_25_or_18 error ();
    end
  endgenerate

  localparam integer L = LIMB_BITS, WORD = LIMBS * L;
  // One operand is doubled, which gives its top limb one more bit: b, unless its digits are full.
  // For all such lengths, the digit products of a tile end in different columns.
  localparam integer A_BITS = L % 17 == 0 ? L + 1 : L, B_BITS = 2 * L + 1 - A_BITS;
  localparam integer TILE = 2 * L + 3;
  localparam integer PLAIN = (LIMBS + 1) * L + 2;  // holds the sum of the plain products

  wire [WORD-1:0] chosen = A_BITS > L ? a : b;
  wire [WORD:0] scaled;
  pk_mont_select #(WORD + 1, 8) scale (clk, twice, {chosen, 1'b0}, {1'b0, chosen}, scaled);

  wire [6*TILE-1:0] tiles_u, tiles_v;

  genvar i, j;
  generate
    for (i = 0; i < LIMBS; i = i + 1) begin : g_limb
      wire [L:0] longer = {i == LIMBS - 1 && scaled[WORD], scaled[i*L+:L]};
      wire [A_BITS-1:0] of_a;
      wire [B_BITS-1:0] of_b;
      if (A_BITS > L) begin : g_a_scaled
        assign of_a = longer;
        assign of_b = b[i*L+:L];
      end else begin : g_b_scaled
        assign of_a = a[i*L+:L];
        assign of_b = longer;
      end
    end

    // The adders are laid out for four limbs. The rows of absent tiles are zero, and vanish.
    for (i = 0; i < 4; i = i + 1) begin : g_plain
      wire [PLAIN-1:0] u, v, w;
      if (i < LIMBS) begin : g_tile
        localparam integer N = i == LIMBS - 1 ? 2 * L + 1 : 2 * L;
        /* verilator lint_off UNUSEDSIGNAL */  // a plain product has only N bits
        wire [TILE-1:0] tile_x, tile_y, tile_z;
        /* verilator lint_on UNUSEDSIGNAL */
        pk_mont_tile #(A_BITS, B_BITS, 0, DSP_BITS) tile (
            .clk(clk), .a(g_limb[i].of_a), .a_minus({A_BITS{1'b0}}), .b(g_limb[i].of_b),
            .b_minus({B_BITS{1'b0}}), .x(tile_x), .y(tile_y), .z(tile_z)
        );
        assign u = {{PLAIN - N - i * L{1'b0}}, tile_x[N-1:0], {i * L{1'b0}}};
        assign v = {{PLAIN - N - i * L{1'b0}}, tile_y[N-1:0], {i * L{1'b0}}};
        assign w = {{PLAIN - N - i * L{1'b0}}, tile_z[N-1:0], {i * L{1'b0}}};
      end else begin : g_absent
        assign {u, v, w} = 0;
      end
    end

    for (i = 0; i < 3; i = i + 1) begin : g_low
      for (j = i + 1; j < 4; j = j + 1) begin : g_high
        localparam integer AT = (j * (j - 1) / 2 + i) * TILE;
        if (j < LIMBS) begin : g_tile
          wire [TILE-1:0] tile_x, tile_y, unused_z;
          reg [TILE-1:0] x_q, y_q;
          pk_mont_tile #(A_BITS, B_BITS, 1, DSP_BITS) tile (
              .clk(clk), .a(g_limb[i].of_a), .a_minus(g_limb[j].of_a), .b(g_limb[j].of_b),
              .b_minus(g_limb[i].of_b), .x(tile_x), .y(tile_y), .z(unused_z)
          );
          always @(posedge clk) begin
            x_q <= tile_x;
            y_q <= tile_y;
          end
          assign tiles_u[AT+:TILE] = x_q;
          assign tiles_v[AT+:TILE] = y_q;
        end else begin : g_absent
          assign {tiles_u[AT+:TILE], tiles_v[AT+:TILE]} = 0;
        end
      end
    end
  endgenerate

  // The sum of the plain products. Tiles two limbs apart do not overlap, and share a row.
  function [PLAIN-1:0] span(input integer limb);
    span = limb >= LIMBS ? 0 : ~({PLAIN{1'b1}} << 2 * L + (limb == LIMBS - 1 ? 1 : 0)) << limb * L;
  endfunction

  // The middle half of a tile has the most terms, and comes last. So the middles of all tiles go to the
  // three fastest inputs of the counter's LUTs.
  localparam [PLAIN-1:0] HALF = ~({PLAIN{1'b1}} << L) << L / 2, EVEN_MIDDLES = HALF | HALF << 2 * L;
  function [2*PLAIN-1:0] by_arrival(input [PLAIN-1:0] even, input [PLAIN-1:0] odd);
    by_arrival = {odd & EVEN_MIDDLES | even & ~EVEN_MIDDLES, even & EVEN_MIDDLES | odd & ~EVEN_MIDDLES};
  endfunction
  localparam [2*PLAIN-1:0] SPANS = by_arrival(span(0) | span(2), span(1) | span(3));

  wire [PLAIN-1:0] early_u, early_v, early_w, late_u, late_v, late_w;
  assign {early_u, late_u} = by_arrival(g_plain[0].u | g_plain[2].u, g_plain[1].u | g_plain[3].u);
  assign {early_v, late_v} = by_arrival(g_plain[0].v | g_plain[2].v, g_plain[1].v | g_plain[3].v);
  assign {early_w, late_w} = by_arrival(g_plain[0].w | g_plain[2].w, g_plain[1].w | g_plain[3].w);

  wire [PLAIN-1:0] ones, twos, fours, plain_u, plain_v;
  reg [PLAIN-1:0] plain_u_q, plain_v_q;
  pk_mont_counter #(PLAIN, {{3{SPANS[0+:PLAIN]}}, {3{SPANS[PLAIN+:PLAIN]}}}) plain_first (
      late_u, late_v, late_w, early_u, early_v, early_w, ones, twos, fours
  );
  pk_mont_add3 #(PLAIN) plain_second (ones, twos, fours, plain_u, plain_v);
  always @(posedge clk) begin
    plain_u_q <= plain_u;
    plain_v_q <= plain_v;
  end

  wire [ROW-1:0] t0, t1, t2;
  pk_mont_product_tree #(LIMBS, L, TILE, PLAIN, ROW) tree (
      plain_u_q, plain_v_q, tiles_u, tiles_v, t0, t1, t2
  );

  always @(posedge clk) begin
    x <= t0;
    y <= t1;
    z <= t2;
  end
endmodule

`default_nettype wire
