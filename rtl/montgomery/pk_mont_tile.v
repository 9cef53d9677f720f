// The processing element: a product of two limbs on ceil(A_BITS/24) x ceil(B_BITS/17) DSPs.
//
//   DIFFERENCE = 0:  x + y + z = a * b
//   DIFFERENCE = 1:  x + y = (a - a_minus) * (b - b_minus) + 2^(A_BITS+B_BITS+1) - 1, and z = 0
//
// The differences are taken digit by digit: they have no long carry, and they fit the DSP's signed
// 25 x 18 bits. The constant keeps the sum positive. No two digit products may end in one column.
// Latency: three cycles (digits, the DSP's M and P), then up to three LUTs. One product a cycle.
`default_nettype none

// Mapped by itself, a difference is one LUT before its carry chain.
(* keep_hierarchy = "yes" *)
module pk_mont_tile #(
    parameter integer A_BITS     = 69,  // at most 72
    parameter integer B_BITS     = 68,  // at most 68
    parameter integer DIFFERENCE = 1,
    parameter integer DSP_BITS   = 25   // or 18, which takes two multipliers for a product of digits
) (
    // With public ports and no inlining, all tiles of a Verilated model share their code.
    input  wire                     clk,
    input  wire [       A_BITS-1:0] a        /* verilator public_flat_rd */,
    input  wire [       B_BITS-1:0] b        /* verilator public_flat_rd */,
    input  wire [       A_BITS-1:0] a_minus  /* verilator public_flat_rd */,
    input  wire [       B_BITS-1:0] b_minus  /* verilator public_flat_rd */,
    output wire [A_BITS+B_BITS+1:0] x        /* verilator public_flat_rd */,
    output wire [A_BITS+B_BITS+1:0] y        /* verilator public_flat_rd */,
    output wire [A_BITS+B_BITS+1:0] z        /* verilator public_flat_rd */
);
  /* verilator tracing_off */
  /* verilator no_inline_module */
  localparam integer A_DIGIT = 24, B_DIGIT = 17;
  localparam integer ROW = A_BITS + B_BITS + 2;

  // The length of digit `index`; not above 0 if the limb ends before it.
  function integer digit_bits(input integer index, input integer full, input integer bits);
    digit_bits = bits - index * full < full ? bits - index * full : full;
  endfunction

  // The bits that the products with i - j = `diagonal` take up.
  function [ROW-1:0] live(input integer diagonal);
    integer k, na, nb;
    begin
      live = {ROW{1'b0}};
      for (k = 0; k < 3; k = k + 1) begin
        na = digit_bits(k, A_DIGIT, A_BITS);
        nb = k < diagonal ? 0 : digit_bits(k - diagonal, B_DIGIT, B_BITS);
        if (na > 0 && nb > 0) begin
          live = live | ~({ROW{1'b1}} << na + nb) << k * A_DIGIT + (k - diagonal) * B_DIGIT;
        end
      end
    end
  endfunction

  genvar i, j;
  generate
    // The digits of a, then those of b. `keep` holds a difference out of the DSP's pre-adder.
    for (i = 0; i < 2; i = i + 1) begin : g_operand
      localparam integer FULL = i == 0 ? A_DIGIT : B_DIGIT, BITS = i == 0 ? A_BITS : B_BITS;
      /* verilator lint_off UNUSEDSIGNAL */  // a plain product has nothing to subtract
      wire [BITS-1:0] plus, minus;
      /* verilator lint_on UNUSEDSIGNAL */
      if (i == 0) begin : g_a
        assign plus  = a;
        assign minus = a_minus;
      end else begin : g_b
        assign plus  = b;
        assign minus = b_minus;
      end

      for (j = 0; j * FULL < BITS; j = j + 1) begin : g_digit
        localparam integer N = digit_bits(j, FULL, BITS);
        wire signed [N:0] value;
        if (DIFFERENCE != 0) begin : g_difference
          (* keep = "true" *) reg [N:0] digit_q;
          always @(posedge clk) digit_q <= {1'b0, plus[j*FULL+:N]} - {1'b0, minus[j*FULL+:N]};
          assign value = digit_q;
        end else begin : g_plain
          reg [N-1:0] digit_q;
          always @(posedge clk) digit_q <= plus[j*FULL+:N];
          assign value = {1'b0, digit_q};
        end
      end
    end

    // The products on one diagonal, i - j constant, lie end to end, so `row` gathers them without
    // an adder. `signs` gathers the sign bits, which all have different (negative) weights.
    for (i = 0; i < 3; i = i + 1) begin : g_a
      for (j = 0; j < 4; j = j + 1) begin : g_b
        localparam integer NA = digit_bits(i, A_DIGIT, A_BITS), NB = digit_bits(j, B_DIGIT, B_BITS);
        wire [ROW-1:0] own, own_sign, row, signs;

        if (NA > 0 && NB > 0) begin : g_dsp
          localparam integer N = NA + NB;
          localparam integer LOW = i * A_DIGIT + j * B_DIGIT;
          wire signed [NA:0] of_a = g_operand[0].g_digit[i].value;
          wire signed [NB:0] of_b = g_operand[1].g_digit[j].value;
          reg signed [N:0] p_q;

          if (NA < DSP_BITS) begin : g_whole
            reg signed [N:0] m_q;
            always @(posedge clk) begin
              m_q <= of_a * of_b;
              p_q <= m_q;
            end
          end else begin : g_halves
            // Synthesis would add the two in the multipliers' cycle, and leave the next one empty.
            localparam integer CUT = DSP_BITS - 1;
            reg signed [NB+CUT:0] low_q;
            reg signed [N-CUT:0] high_q;
            always @(posedge clk) begin
              low_q <= $signed({1'b0, of_a[CUT-1:0]}) * of_b;
              high_q <= $signed(of_a[NA:CUT]) * of_b;
              p_q <= {high_q + {{NA - CUT{low_q[NB+CUT]}}, low_q[NB+CUT:CUT]}, low_q[CUT-1:0]};
            end
          end
          assign own      = {{ROW - N - LOW{1'b0}}, p_q[N-1:0], {LOW{1'b0}}};
          assign own_sign = {{ROW - 1 - N - LOW{1'b0}}, p_q[N], {LOW + N{1'b0}}};
        end else begin : g_absent
          assign own      = {ROW{1'b0}};
          assign own_sign = {ROW{1'b0}};
        end

        if (i > 0 && j > 0) begin : g_continue
          assign row   = own | g_a[i-1].g_b[j-1].row;
          assign signs = own_sign | g_a[i-1].g_b[j-1].signs;
        end else begin : g_start
          assign row   = own;
          assign signs = own_sign;
        end
      end
    end
  endgenerate

  // The six diagonals end in the last row and the last column of products.
  wire [ROW-1:0] ones, twos, fours;
  pk_mont_counter #(ROW, {live(-3), live(-2), live(-1), live(0), live(1), live(2)}) diagonals (
      g_a[0].g_b[3].row, g_a[1].g_b[3].row, g_a[2].g_b[3].row,
      g_a[2].g_b[2].row, g_a[2].g_b[1].row, g_a[2].g_b[0].row, ones, twos, fours
  );

  /* verilator lint_off UNUSEDSIGNAL */  // a plain product has no sign
  wire [ROW-1:0] signs = g_a[0].g_b[3].signs | g_a[1].g_b[3].signs | g_a[2].g_b[3].signs |
                         g_a[2].g_b[2].signs | g_a[2].g_b[1].signs | g_a[2].g_b[0].signs;
  /* verilator lint_on UNUSEDSIGNAL */

  generate
    if (DIFFERENCE != 0) begin : g_signed
      wire [ROW-1:0] sum, carry;
      pk_mont_add3 #(ROW) merge (ones, twos, fours, sum, carry);
      pk_mont_add3 #(ROW) subtract_signs (sum, carry, {1'b0, ~signs[ROW-2:0]}, x, y);
      assign z = {ROW{1'b0}};
    end else begin : g_unsigned
      assign x = ones;
      assign y = twos;
      assign z = fours;
    end
  endgenerate
endmodule

`default_nettype wire
