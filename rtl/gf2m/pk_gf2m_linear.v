// The linear maps of GF(2^M) that depend on its polynomial. Combinational.
//
// This is the one place that knows the fields: those of FIPS 186-4, and three small ones for
// exhaustive tests. Each is z^M + z^K3 + z^K2 + z^K1 + 1, or z^M + z^K3 + 1.
//
//   MAP        in                       out
//   "reduce"   2M - 1 coefficients      their remainder
//   "square"   a                        a^(2^SQUARINGS)
//   "expand"   b                        the 2M - 1 diagonals of b's matrix
//   "column"   a column of b's matrix   b
//
// Bit i of b's diagonals is the top coefficient of b * z^(2M - 2 - SHIFT - i). Their top M bits are
// b's column, and the column of a * b is the middle M coefficients of a * diagonals. So a product
// needs no reduction. SHIFT is such that a column is b, rotated, but for a few bits that are sums.
`default_nettype none

module pk_gf2m_linear #(
    parameter integer        M         = 163,
    parameter         [47:0] MAP       = "reduce",
    parameter integer        SQUARINGS = 1
) (
    input  wire [(MAP == "reduce" ? 2*M-1 : M)-1:0] in,
    output wire [(MAP == "expand" ? 2*M-1 : M)-1:0] out
);
  /* verilator tracing_off */
  localparam [23:0] MIDDLE_TERMS =
      M == 163 ? {8'd7, 8'd6, 8'd3} :
      M == 233 ? {8'd74, 8'd0, 8'd0} :
      M == 283 ? {8'd12, 8'd7, 8'd5} :
      M == 409 ? {8'd87, 8'd0, 8'd0} :
      M == 571 ? {8'd10, 8'd5, 8'd2} :
      M == 7   ? {8'd1, 8'd0, 8'd0} :
      M == 11  ? {8'd2, 8'd0, 8'd0} :
      M == 13  ? {8'd4, 8'd3, 8'd1} : 24'd0;
  localparam integer K3 = {24'd0, MIDDLE_TERMS[23:16]}, K2 = {24'd0, MIDDLE_TERMS[15:8]},
                     K1 = {24'd0, MIDDLE_TERMS[7:0]};
  localparam integer SHIFT = K1 == K2 ? K3 : K2;

  // Replaces z^M by the lower terms. The two middle ones of a trinomial cancel.
  function [2*M-2:0] fold(input [M-2:0] high);
    reg [2*M-2:0] h;
    begin
      h = {{M{1'b0}}, high};
      fold = K1 == K2 ? h ^ (h << K3) : (h ^ (h << K1)) ^ ((h << K2) ^ (h << K3));
    end
  endfunction

  // Two folds are enough, since K3 <= M / 2.
  function [M-1:0] reduce(input [2*M-2:0] value);
    /* verilator lint_off UNUSEDSIGNAL */  // the second fold leaves nothing above M bits
    reg [2*M-2:0] once, twice;
    /* verilator lint_on UNUSEDSIGNAL */
    begin
      once   = fold(value[2*M-2:M]);
      twice  = fold(once[2*M-2:M]);
      reduce = (value[M-1:0] ^ twice[M-1:0]) ^ once[M-1:0];
    end
  endfunction

  function [M-1:0] squared(input [M-1:0] value);
    integer k, i;
    reg [2*M-2:0] spread;
    begin
      squared = value;
      spread  = {2 * M - 1{1'b0}};
      for (k = 0; k < SQUARINGS; k = k + 1) begin
        for (i = 0; i < M; i = i + 1) spread[2*i] = squared[i];
        squared = reduce(spread);
      end
    end
  endfunction

  // What tells b from its rotated column. It is 0 but for bits K1 to K3 - 1 of a pentanomial.
  localparam [M-1:0] ONES = {M{1'b1}};
  function [M-1:0] difference(input [M-1:0] rotated);
    difference = K1 == K2 ? {M{1'b0}} : rotated << K1 & ~(ONES << K2) | rotated >> M - K3 & ONES << K2;
  endfunction

  function [M-1:0] from_column(input [M-1:0] column);
    reg [M-1:0] rotated;
    begin
      rotated = column << SHIFT | column >> M - SHIFT;
      from_column = rotated ^ difference(rotated);
    end
  endfunction

  // Each diagonal below the column is the sum of those that are M, M - K1, M - K2 and M - K3 above it.
  function [M-2:0] following(input [2*M-2:0] above);
    /* verilator lint_off UNUSEDSIGNAL */  // only the sums for those diagonals
    reg [2*M-2:0] sums;
    /* verilator lint_on UNUSEDSIGNAL */
    begin
      sums = K1 == K2 ? above ^ above << K3 : (above ^ above << K1) ^ (above << K2 ^ above << K3);
      following = sums[2*M-2:M];
    end
  endfunction

  // Both steps refer to their own results, and settle in two rounds, since K2 <= 3 * K1 and K3 <= M / 2.
  function [2*M-2:0] expanded(input [M-1:0] value);
    reg [M-1:0] rotated, column;
    begin
      rotated  = value ^ difference(value ^ difference(value));
      column   = rotated >> SHIFT | rotated << M - SHIFT;
      expanded = {column, following({column, following({column, {M - 1{1'b0}}})})};
    end
  endfunction

  // Bit n is the top coefficient of z^n.
  function [3*M-1:0] top_coefficients(input integer count);
    integer n;
    begin
      top_coefficients = {{2 * M{1'b0}}, 1'b1, {M - 1{1'b0}}};
      for (n = 0; n < count; n = n + 1) begin
        top_coefficients[n+M] = top_coefficients[n] ^ top_coefficients[n+K1] ^ top_coefficients[n+K2]
            ^ top_coefficients[n+K3];
      end
    end
  endfunction

  genvar i;
  generate
    if (K3 == 0) begin : g_check
      ERROR_pk_gf2m_linear_M_is_not_a_known_field error ();
    end

    if (MAP == "reduce") begin : g_reduce
      assign out = reduce(in);
    end else if (MAP == "square") begin : g_square
      assign out = squared(in);
    end else if (MAP == "expand") begin : g_expand
      // In a pentanomial's second round many terms cancel, and synthesis would not see it.
      localparam integer DIRECT = K1 == K2 ? 0 : K3 - 1;
      localparam [3*M-1:0] TOPS = top_coefficients(DIRECT > 0 ? 2 * M : 0);
      /* verilator lint_off UNUSEDSIGNAL */
      wire [2*M-2:0] diagonals = expanded(in);
      /* verilator lint_on UNUSEDSIGNAL */
      assign out[2*M-2:DIRECT] = diagonals[2*M-2:DIRECT];
      for (i = 0; i < DIRECT; i = i + 1) begin : g_direct
        assign out[i] = ^(in & TOPS[2*M-2-SHIFT-i+:M]);
      end
    end else begin : g_column
      assign out = from_column(in);
    end
  endgenerate
endmodule

`default_nettype wire
