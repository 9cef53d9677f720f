// A ROM of LUTs: two levels of them for up to 256 words. Combinational.
//
// What it gives beyond its last word means nothing.
`default_nettype none

// Mapped by itself, the choice of a page is as shallow as can be.
(* keep_hierarchy = "yes" *)
module pk_rom #(
    parameter integer                   WIDTH    = 32,
    parameter integer                   WORDS    = 256,
    parameter         [WORDS*WIDTH-1:0] CONTENTS = 0     // word 0 is at the top
) (
    input  wire [$clog2(WORDS)-1:0] address,
    output wire [        WIDTH-1:0] word
);
  /* verilator tracing_off */
  localparam integer ADDRESS_BITS = $clog2(WORDS), PAGES = (WORDS + 63) / 64, SLOTS = 1 << $clog2(PAGES);
  localparam [(WORDS+64)*WIDTH-1:0] PADDED = {CONTENTS, {64{{WIDTH{1'b0}}}}};

  /* verilator lint_off UNUSEDSIGNAL */  // the padding, which is for fewer than 33 words
  wire [ADDRESS_BITS+5:0] row = {6'd0, address};
  /* verilator lint_on UNUSEDSIGNAL */

  // A binary tree, with the children of node n at 2n and 2n + 1. The last page fills the slots above it.
  genvar n;
  generate
    for (n = 1; n < 2 * SLOTS; n = n + 1) begin : g_node
      wire [WIDTH-1:0] value;
      if (n < SLOTS) begin : g_choice
        assign value = address[ADDRESS_BITS-$clog2(n+1)] ? g_node[2*n+1].value : g_node[2*n].value;
      end else if (n - SLOTS < PAGES) begin : g_page
        pk_rom_page #(.WIDTH(WIDTH), .CONTENTS(PADDED[(WORDS-64*(n-SLOTS))*WIDTH+:64*WIDTH])) page (
            .address(row[5:0]), .word(value)
        );
      end else begin : g_empty
        assign value = g_node[SLOTS+PAGES-1].value;
      end
    end
  endgenerate

  assign word = g_node[1].value;
endmodule

`default_nettype wire
