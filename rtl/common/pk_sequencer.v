// Steps through the straight-line routines of a microprogram, one word a cycle.
//
// `start` makes the word at `entry` the `control` of the next cycle; a routine that is running is
// dropped. The routine ends with the word whose top bit is set, and `last` marks that cycle, so a
// start in it follows without a gap. Between routines `control` is 0.
// The ROM is outside, and answers `rom_address` within the cycle.
//
// With EARLY_ENTRY, `rom_address` comes straight from a register. `entry` is then that of the cycle
// before the start, and a start must wait for `last`, or for the sequencer to be idle.
`default_nettype none

// Mapped by itself, the ROM's last bit is one LUT from the next address.
(* keep_hierarchy = "yes" *)
module pk_sequencer #(
    parameter integer ADDRESS_BITS = 6,
    parameter integer CONTROL_BITS = 32,
    parameter integer EARLY_ENTRY  = 0
) (
    input  wire                    clk,
    input  wire                    rst,
    input  wire                    start,
    input  wire [ADDRESS_BITS-1:0] entry,
    output wire [ADDRESS_BITS-1:0] rom_address,
    input  wire [  CONTROL_BITS:0] rom_word,
    output wire [CONTROL_BITS-1:0] control,
    output wire                    busy,
    output wire                    last
);
  reg [ADDRESS_BITS-1:0] next_q;
  reg [  CONTROL_BITS:0] word_q;
  reg                    busy_q;

  wire fetch = !rst && (start || (busy_q && !last));

  always @(posedge clk) begin
    busy_q <= fetch;
    word_q <= fetch ? rom_word : {CONTROL_BITS + 1{1'b0}};
    if (EARLY_ENTRY != 0 && (!fetch || rom_word[CONTROL_BITS])) next_q <= entry;
    else if (fetch) next_q <= rom_address + 1'b1;
  end

  assign rom_address = EARLY_ENTRY == 0 && start ? entry : next_q;
  assign {last, control} = word_q;
  assign busy = busy_q;
endmodule

`default_nettype wire
