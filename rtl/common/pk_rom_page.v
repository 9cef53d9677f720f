// A page of pk_rom: 64 words. Combinational.
`default_nettype none

// Mapped by itself, each bit is one LUT. Otherwise synthesis builds the bits from each other, up to seven
// levels deep, and moves the address's register behind them.
(* keep_hierarchy = "yes" *)
module pk_rom_page #(
    parameter integer                WIDTH    = 32,
    parameter         [64*WIDTH-1:0] CONTENTS = 0    // word 0 is at the top
) (
    input  wire [      5:0] address,
    output wire [WIDTH-1:0] word
);
  /* verilator tracing_off */
  wire [WIDTH-1:0] words[0:63];

  genvar i;
  generate
    for (i = 0; i < 64; i = i + 1) begin : g_word
      assign words[i] = CONTENTS[(63-i)*WIDTH+:WIDTH];
    end
  endgenerate

  assign word = words[address];
endmodule

`default_nettype wire
