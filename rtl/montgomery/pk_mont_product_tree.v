// Adds up the tiles of pk_mont_word_product, modulo 2^ROW: seventeen rows become three, in three
// levels of LUTs.
`default_nettype none

module pk_mont_product_tree #(
    parameter integer LIMBS = 4,
    parameter integer L     = 68,   // bits of a limb
    parameter integer TILE  = 139,  // bits of a tile's rows
    parameter integer PLAIN = 342,  // bits of the sum of the plain products
    parameter integer ROW   = 552
) (
    input  wire [ PLAIN-1:0] plain_u, plain_v,
    /* verilator lint_off UNUSEDSIGNAL */  // with fewer than four limbs
    input  wire [6*TILE-1:0] tiles_u, tiles_v,  // of the limbs i < j, at j(j - 1)/2 + i
    /* verilator lint_on UNUSEDSIGNAL */
    output wire [   ROW-1:0] x, y, z
);
  /* verilator tracing_off */
  localparam [ROW-1:0] ZERO = 0, ONE = 1;

  // Cancels the constant that each tile of differences adds.
  function [ROW-1:0] correction(input integer limbs);
    integer low, high;
    begin
      correction = ZERO;
      for (high = 1; high < limbs; high = high + 1)
        for (low = 0; low < high; low = low + 1)
          correction = correction - (((ONE << (TILE - 1)) - ONE) << ((low + high) * L));
    end
  endfunction
  localparam [ROW-1:0] CORRECTION = correction(LIMBS);

  genvar i, j;
  generate
    for (i = 0; i < 3; i = i + 1) begin : g_low
      for (j = i + 1; j < 4; j = j + 1) begin : g_high
        wire [ROW-1:0] u, v;
        if (j < LIMBS) begin : g_present
          localparam integer LOW = (i + j) * L, AT = (j * (j - 1) / 2 + i) * TILE;
          assign u = {{ROW - TILE - LOW{1'b0}}, tiles_u[AT+:TILE], {LOW{1'b0}}};
          assign v = {{ROW - TILE - LOW{1'b0}}, tiles_v[AT+:TILE], {LOW{1'b0}}};
        end else begin : g_absent
          assign u = ZERO;
          assign v = ZERO;
        end
      end
    end

    for (j = 0; j < 4; j = j + 1) begin : g_copy
      wire [ROW-1:0] u, v;
      if (j < LIMBS) begin : g_present
        assign u = {{ROW - PLAIN - j * L{1'b0}}, plain_u, {j * L{1'b0}}};
        assign v = {{ROW - PLAIN - j * L{1'b0}}, plain_v, {j * L{1'b0}}};
      end else begin : g_absent
        assign u = ZERO;
        assign v = ZERO;
      end
    end
  endgenerate

  // The bits that a row of a tile, or a copy of the plain sum, can have.
  function [ROW-1:0] span(input present, input integer limb, input integer bits);
    span = present ? (ONE << bits) - ONE << limb * L : ZERO;
  endfunction
  function [ROW-1:0] tile(input integer low, input integer high);
    tile = span(high < LIMBS, low + high, TILE);
  endfunction
  function [ROW-1:0] copy(input integer limb);
    copy = span(limb < LIMBS, limb, PLAIN);
  endfunction

  // Those of a counter's three rows, from those of its six.
  function [3*ROW-1:0] counted(input [6*ROW-1:0] live);
    reg [ROW-1:0] one, two, three, four, row;  // where at least so many are live
    integer k;
    begin
      one   = ZERO;
      two   = ZERO;
      three = ZERO;
      four  = ZERO;
      for (k = 0; k < 6; k = k + 1) begin
        row   = live[k*ROW+:ROW];
        four  = four | three & row;
        three = three | two & row;
        two   = two | one & row;
        one   = one | row;
      end
      counted = {one, two << 1, four << 2};
    end
  endfunction

  // Tiles three limbs apart share a row.
  localparam [6*ROW-1:0] P = {{2{copy(0)}}, {2{copy(1)}}, {2{tile(0, 1) | tile(1, 3)}}};
  localparam [6*ROW-1:0] Q = {{2{copy(2)}}, {2{copy(3)}}, {2{tile(0, 2) | tile(2, 3)}}};
  localparam [6*ROW-1:0] R = {{2{tile(0, 3)}}, {2{tile(1, 2)}}, ZERO, ZERO};
  localparam [6*ROW-1:0] CONSTANT = {{5{ZERO}}, CORRECTION};
  localparam [6*ROW-1:0] S = {counted(Q), counted(R | CONSTANT)};
  localparam [6*ROW-1:0] T = {counted(P), counted(S)};

  wire [ROW-1:0] p0, p1, p2, q0, q1, q2, r0, r1, r2, s0, s1, s2;
  pk_mont_counter #(ROW, P) add_p (
      g_copy[0].u, g_copy[0].v, g_copy[1].u, g_copy[1].v,
      g_low[0].g_high[1].u | g_low[1].g_high[3].u, g_low[0].g_high[1].v | g_low[1].g_high[3].v,
      p0, p1, p2
  );
  pk_mont_counter #(ROW, Q) add_q (
      g_copy[2].u, g_copy[2].v, g_copy[3].u, g_copy[3].v,
      g_low[0].g_high[2].u | g_low[2].g_high[3].u, g_low[0].g_high[2].v | g_low[2].g_high[3].v,
      q0, q1, q2
  );
  pk_mont_counter #(ROW, R, CONSTANT) add_r (
      g_low[0].g_high[3].u, g_low[0].g_high[3].v, g_low[1].g_high[2].u, g_low[1].g_high[2].v,
      ZERO, ZERO, r0, r1, r2
  );
  pk_mont_counter #(ROW, S) add_s (q0, q1, q2, r0, r1, r2, s0, s1, s2);
  pk_mont_counter #(ROW, T) add_t (p0, p1, p2, s0, s1, s2, x, y, z);
endmodule

`default_nettype wire
