// An N x N Toeplitz matrix over GF(2) times a vector, in two levels of LUTs. Combinational.
//
// Column j of the matrix is diagonals[N-1-j +: N]. The product is the sum of the PARTS words of
// `parts`. Each of those sums six triples of columns; the last takes the columns that are left over.
`default_nettype none

// Mapped by itself, each bit of a part is one LUT.
(* keep_hierarchy = "yes" *)
module pk_gf2_toeplitz_block #(
    parameter integer N     = 41,
    parameter integer PARTS = 3    // as pk_gf2_toeplitz counts them; none may be empty
) (
    input  wire [      N-1:0] v,
    input  wire [    2*N-2:0] diagonals,
    output wire [PARTS*N-1:0] parts
);
  /* verilator tracing_off */
  localparam integer TRIPLES = N / 3, TERMS = TRIPLES + N % 3;

  genvar i;
  generate
    for (i = 0; i < TERMS; i = i + 1) begin : g_term
      localparam integer PART = i < TRIPLES ? i / 6 : PARTS - 1;
      wire [N-1:0] term, sum;  // of its part, so far

      if (i < TRIPLES) begin : g_triple
        pk_gf2_three_columns #(.ROWS(N)) columns (
            .v(v[3*i+:3]), .diagonals(diagonals[N-3-3*i+:N+2]), .sum(term)
        );
      end else begin : g_column
        localparam integer COLUMN = 2 * TRIPLES + i;
        assign term = diagonals[N-1-COLUMN+:N] & {N{v[COLUMN]}};
      end

      if (i == (6 * PART < TRIPLES ? 6 * PART : TRIPLES)) begin : g_first
        assign sum = term;
      end else begin : g_next
        assign sum = g_term[i-1].sum ^ term;
      end
    end

    for (i = 0; i < PARTS; i = i + 1) begin : g_part
      localparam integer END = i == PARTS - 1 ? TERMS : 6 * i + 6 < TRIPLES ? 6 * i + 6 : TRIPLES;
      assign parts[i*N+:N] = g_term[END-1].sum;
    end
  endgenerate
endmodule

`default_nettype wire
