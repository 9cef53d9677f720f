// Reads exponents and scalars from their slots, and keeps the indices by which their digits choose
// table entries. ucode/montgomery/instruction.h says what each command does.
//
// A command is a pulse, and `argument` and `slot` stay from the cycle before it until it ends.
// `fetch` ends with `fetched`, and the others at once. The conditions hold two cycles later.
`default_nettype none

module pk_mont_digits #(
    parameter integer LANE = 2,
    parameter integer COMB = 1
) (
    input  wire              clk,
    input  wire              busy,
    input  wire              source, scan, rescan, advance, fetch, set_index, add_index, next_entry,
    input  wire [       3:0] argument, slot,
    input  wire [       9:0] bytes,
    input  wire              fetching,       // from `fetch` to `fetched`
    output reg               fetched,

    output wire [      12:0] address,        // in the slots
    input  wire [8*LANE-1:0] lane,           // three cycles later

    output reg  [      19:0] indices,        // four of five bits; after a BIT, bit 4 says that it has changed
    output reg  [       1:0] signs,          // of the first two
    output reg  [       6:0] entry, parent,  // of the comb, while it is built
    output reg               index_zero, more_digits, old_table, old_tooth, more_entries,
    output reg               beyond_field    // for X25519's ladder
);
  localparam [1:0] NIBBLE = 2'd0, BIT = 2'd1, SIGNED = 2'd2, TEETH = 2'd3;  // kinds of digit
  localparam [4:0] LAST_TOOTH = 5'd19;

  // The comb's twenty teeth stand ceil(bits/20) bits apart. A byte for each length up to 127.
  function [1023:0] spacings(input integer teeth);
    integer length, spacing;
    begin
      spacings = 1024'd0;
      for (length = 0; length < 128; length = length + 1) begin
        spacing = (8 * length + teeth - 1) / teeth;
        spacings = spacings | {992'd0, spacing} << 8 * length;
      end
    end
  endfunction
  localparam [1023:0] SPACINGS = spacings(20);

  reg second, teeth;
  reg [1:0] kind;
  always @(posedge clk) begin
    {kind, second} <= argument[2:0];
    teeth <= argument[2:1] == TEETH && COMB != 0;
  end

  reg [3:0] first_slot_q, second_slot_q;
  reg [9:0] length_q;
  reg [5:0] spacing_q;
  reg [12:0] position_q, passed_q;  // in bits: from the scan's end, and from its start

  always @(posedge clk) begin
    if (source) {first_slot_q, second_slot_q} <= {slot, argument};
    if (scan) length_q <= bytes;
    spacing_q <= COMB != 0 ? SPACINGS[8*length_q[6:0]+:6] : 6'd0;

    if (scan) position_q <= {bytes, 3'd0};
    else if (rescan) position_q <= teeth ? {7'd0, spacing_q} : {length_q, kind == SIGNED, 2'd0};
    else if (advance) position_q <= position_q - {9'd0, argument};
    if (advance) passed_q <= passed_q + {9'd0, argument};
    if (rescan) passed_q <= 13'd0;
    if (!busy) position_q <= 13'd0;
  end

  // Stage 0 has the cursor, stage 3 the lane, and stage 4 the nibble.
  reg [12:0] cursor_q;
  reg [4:0] reading_q, left_q;
  reg [3:1] beyond_q;
  reg [3:0] nibble_4;
  wire [3:0] bit_3;
  reg [1:0] bit_4;
  assign address = {second ? second_slot_q : first_slot_q, cursor_q[11:3]};
  pk_delay #(4, 3) to_3 (clk, {LANE == 2 && cursor_q[3], cursor_q[2:0]}, bit_3);

  /* verilator lint_off UNUSEDSIGNAL */  // only the lowest nibble
  wire [8*LANE-1:0] shifted_3 = lane >> {bit_3[3:2], 2'd0};
  /* verilator lint_on UNUSEDSIGNAL */

  always @(posedge clk) begin
    if (fetch) cursor_q <= kind == SIGNED ? passed_q : position_q;
    else if (reading_q[0] && teeth) cursor_q <= cursor_q + {7'd0, spacing_q};
    left_q <= fetch ? LAST_TOOTH : left_q - {4'd0, reading_q[0]};
    reading_q <= {reading_q[3:0], fetch || reading_q[0] && teeth && left_q != 0};
    beyond_q <= {beyond_q[2:1], kind[1] && cursor_q[12:3] >= length_q};
    nibble_4 <= beyond_q[3] ? 4'd0 : shifted_3[3:0];
    bit_4 <= bit_3[1:0];
    fetched <= reading_q[3] && !reading_q[2];
    if (!fetching) {reading_q, fetched} <= 0;
  end

  // A signed digit is from -7 to 8. A negative one has borrowed from the next.
  reg [3:0] digit;
  reg borrowed;
  always @(posedge clk) borrowed <= signs[second];
  wire negative = nibble_4[3] && (borrowed || nibble_4[2:0] != 0);
  wire [63:0] magnitudes = borrowed ? 64'h0123_4567_8765_4321 : 64'h1234_5678_7654_3210;
  always @* begin
    case (kind)
      NIBBLE:  digit = nibble_4;
      BIT:     digit = {3'd0, nibble_4[bit_4]};
      default: digit = magnitudes[4*nibble_4+:4];
    endcase
  end

  reg tooth_4, second_4, first_4;  // where the digit goes
  wire [4:0] stepped = {1'b0, indices[3:0] + argument};
  wire [4:0] low = entry[4:0];
  wire [4:0] below_highest = low >> 1 | low >> 2 | low >> 3 | low >> 4;

  always @(posedge clk) begin
    {tooth_4, second_4, first_4} <= !(reading_q[3] && fetching) ? 3'b000 : teeth ? 3'b100 : second ? 3'b010 : 3'b001;
    if (tooth_4) indices <= {nibble_4[bit_4], indices[19:1]};
    if (second_4) indices[9:5] <= {1'b0, digit};
    if (first_4) indices[4:0] <= {nibble_4[bit_4] ^ indices[0], digit};
    if (set_index) indices <= {10'd0, {2{1'b0, argument}}};
    if (add_index) indices[9:0] <= {2{stepped}};

    if (reading_q[4] && kind == SIGNED) signs[second] <= negative;
    if (rescan || set_index) signs <= 2'd0;

    if (next_entry) entry <= entry + 1'b1;
    if (!busy || COMB == 0) entry <= 7'd0;
    parent <= {entry[6:5], low & below_highest};

    index_zero   <= indices[3:0] == 0;
    more_digits  <= position_q != 0;
    beyond_field <= position_q > 13'd254;
    old_table    <= low != 0;
    old_tooth    <= (low & below_highest) != 0;
    more_entries <= entry != 0;
  end
endmodule

`default_nettype wire
