// A combinational ROM of up to 64 words, as one level of LUTs. It is mapped by itself, or Yosys would
// take it apart into the resets of the registers behind it, which is far slower.
`default_nettype none

(* keep_hierarchy = "yes" *)
module pk_sha2_table #(
    parameter integer                           WIDTH        = 1,
    parameter integer                           ADDRESS_BITS = 1,
    parameter         [(WIDTH<<ADDRESS_BITS)-1:0] WORDS        = 0   // word 0 is the highest field
) (
    input  wire [ADDRESS_BITS-1:0] address,
    output wire [       WIDTH-1:0] word
);
  /* verilator tracing_off */
  localparam integer DEPTH = 1 << ADDRESS_BITS;

  wire [WIDTH-1:0] rows[0:DEPTH-1];

  genvar i;
  generate
    for (i = 0; i < DEPTH; i = i + 1) begin : g_row
      assign rows[i] = WORDS[WIDTH*(DEPTH-1-i)+:WIDTH];
    end
  endgenerate

  assign word = rows[address];
endmodule

`default_nettype wire
