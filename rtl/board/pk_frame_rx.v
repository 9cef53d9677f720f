// Collects a frame from a stream of bytes, and offers it only if it is whole.
//
// A frame is FLAG, 1 to 1,020 bytes, their CRC-32, FLAG. Between the flags, FLAG and ESCAPE travel
// as ESCAPE and the byte XOR 0x20. Every FLAG starts afresh, so damage never outlasts its frame.
//
// `valid` stays high, and further bytes are dropped, until `ready`. Meanwhile `read_data` is the
// byte at the previous cycle's `read_index`. Bytes come at most in every second cycle.
`default_nettype none

module pk_frame_rx (
    input wire clk,
    input wire rst,

    input wire       byte_valid,
    input wire [7:0] byte_data,

    output wire       valid,
    input  wire       ready,
    output reg  [9:0] length,      // without the CRC
    input  wire [9:0] read_index,
    output wire [7:0] read_data
);
  localparam [7:0] FLAG = 8'h7e, ESCAPE = 8'h7d, FLIP = 8'h20;
  localparam [1:0] HUNT = 2'd0, PLAIN = 2'd1, ESCAPED = 2'd2, OFFER = 2'd3;
  localparam [10:0] CRC_BYTES = 11'd4;

  reg [7:0] buffer[0:1023];
  reg [7:0] read_data_q;
  reg [1:0] state_q;
  reg [10:0] count_q;
  reg whole;

  wire intact;
  wire flag = byte_valid && state_q != OFFER && byte_data == FLAG;
  wire inner = byte_valid && (state_q == PLAIN || state_q == ESCAPED) && byte_data != FLAG;
  wire store = inner && byte_data != ESCAPE;
  wire [7:0] plain = state_q == ESCAPED ? byte_data ^ FLIP : byte_data;

  always @(posedge clk) begin
    if (rst || (valid && ready)) state_q <= HUNT;
    else if (flag) state_q <= whole ? OFFER : PLAIN;
    else if (inner) state_q <= count_q[10] ? HUNT : store ? PLAIN : ESCAPED;

    if (flag && !whole) count_q <= 11'd0;
    else if (store) count_q <= count_q + 1'b1;
    whole  <= state_q == PLAIN && count_q > CRC_BYTES && intact;
    length <= count_q[9:0] - CRC_BYTES[9:0];

    if (store) buffer[count_q[9:0]] <= plain;
    read_data_q <= buffer[read_index];
  end

  /* verilator lint_off PINCONNECTEMPTY */  // only a sender needs the value
  pk_crc32 check (.clk(clk), .clear(flag), .step(store), .data(plain), .crc(), .intact(intact));
  /* verilator lint_on PINCONNECTEMPTY */

  assign valid = state_q == OFFER;
  assign read_data = read_data_q;
endmodule

`default_nettype wire
