// Turns an instruction's operands b and d into addresses of the working memory. Combinational.
//
// A unit is a quarter of the longest number's room.
//
//   operand      is
//   0 to 127     that unit, which a and c can name too
//   128 to 255   a unit of the entry that an index selects, in one of two tables of 16 long numbers
//   256 to 319   that unit, of a kept context
//   320 to 383   unit 0 to 63; or the other unit of its pair, if the last two fetched bits differ
//   384 to 415   coordinate operand[4:3] of a point of the comb, which has four tables of 32 points.
//                operand[2:0] is a table, whose own index selects; or 4, `entry`; or 5, `parent`;
//                or 6, `entry` from the other end
//   416 to 447   the same in edwards25519's comb, which starts SECOND_COMB words into each coordinate
`default_nettype none

module pk_mont_operands #(
    parameter integer UNIT_BITS   = 2,     // of a word within a unit
    parameter integer POINT_BITS  = 1,     // of a word within a coordinate of the comb
    parameter integer COMB_BASE   = 1280,  // a multiple of 128 coordinates; 0 without the comb
    parameter integer SECOND_COMB = 1,     // half a coordinate, or 0
    parameter integer ADDRESS     = 11
) (
    input  wire [        8:0] operand,
    input  wire [       19:0] indices,
    input  wire [        6:0] entry, parent,
    output wire [ADDRESS-1:0] address
);
  localparam integer PLANE = 128 << POINT_BITS;  // the words of one coordinate of all points
  localparam integer BASE_Y = COMB_BASE + PLANE, BASE_Z = BASE_Y + PLANE;

  wire [3:0] index = operand[6] ? indices[8:5] : indices[3:0];
  wire [8:0] unit = operand[7] ? {operand[8:6], index, operand[1:0]} :
                    operand[8] && operand[6] ? {3'd0, operand[5:1], operand[0] ^ indices[4]} : operand;

  wire [4:0] tooth = operand[1] ? (operand[0] ? indices[19:15] : indices[14:10])
                                : (operand[0] ? indices[9:5] : indices[4:0]);
  wire [6:0] point = !operand[2] ? {operand[1:0], tooth} : operand[0] ? parent : entry ^ {7{operand[1]}};
  wire [ADDRESS-1:0] plane =
      operand[4] ? BASE_Z[ADDRESS-1:0] : operand[3] ? BASE_Y[ADDRESS-1:0] : COMB_BASE[ADDRESS-1:0];

  wire [ADDRESS-1:0] start = operand[5] ? SECOND_COMB[ADDRESS-1:0] : {ADDRESS{1'b0}};

  /* verilator lint_off WIDTH */  // both are shorter than an address
  assign address =
      COMB_BASE != 0 && &operand[8:7] ? plane | point << POINT_BITS | start : unit << UNIT_BITS;
  /* verilator lint_on WIDTH */
endmodule

`default_nettype wire
