// A register for a factor in GF(2^M), which holds it as the diagonals of its matrix; see
// pk_gf2m_linear. `load` gives it `word`, and `clear` overrides that with 0.
`default_nettype none

// Mapped by itself, a diagonal is one LUT.
(* keep_hierarchy = "yes" *)
module pk_gf2m_matrix #(
    parameter integer M = 163
) (
    input  wire           clk,
    input  wire           load,
    input  wire           clear,
    input  wire [  M-1:0] word,
    output reg  [2*M-2:0] diagonals
);
  /* verilator tracing_off */
  wire [2*M-2:0] expanded;
  pk_gf2m_linear #(.M(M), .MAP("expand")) expansion (.in(word), .out(expanded));

  always @(posedge clk) begin
    if (clear) diagonals <= {2 * M - 1{1'b0}};
    else if (load) diagonals <= expanded;
  end
endmodule

`default_nettype wire
