// Holds a message, and sends it as a frame of pk_frame_rx's format as often as asked.
//
// `clear` empties the message, and `append` adds a byte to its 1 to 1,020. `send` starts a frame;
// `busy` is high from the next cycle until its last byte is taken. Change nothing meanwhile.
`default_nettype none

module pk_frame_tx (
    input wire clk,
    input wire rst,

    input  wire       clear,
    input  wire       append,
    input  wire [7:0] append_data,
    output wire [9:0] length,
    input  wire       send,
    output wire       busy,

    output wire       byte_valid,
    input  wire       byte_ready,
    output wire [7:0] byte_data
);
  localparam [7:0] FLAG = 8'h7e, ESCAPE = 8'h7d, FLIP = 8'h20;
  localparam [2:0] IDLE = 3'd0, OPEN = 3'd1, MESSAGE = 3'd2, CHECK = 3'd3, CLOSE = 3'd4;
  localparam [9:0] LAST_CRC_BYTE = 10'd3;

  reg [7:0] buffer[0:1023];
  reg [7:0] read_data_q;
  reg [2:0] state_q;
  reg [9:0] length_q, index_q;
  reg escaped_q;

  // After a byte is taken, the buffer answers, and then these follow it in turn.
  reg [7:0] plain_q;
  reg escape_q, last_q;
  reg [2:0] settled_q;

  wire [31:0] crc;
  wire inner = state_q == MESSAGE || state_q == CHECK;
  wire taken = byte_valid && byte_ready;
  wire advance = taken && !escape_q;

  always @(posedge clk) begin
    if (rst) state_q <= IDLE;
    else if (send) state_q <= OPEN;
    else if (advance && last_q) state_q <= state_q == CLOSE ? IDLE : state_q + 1'b1;

    if (advance) index_q <= last_q ? 10'd0 : index_q + 1'b1;
    if (taken) escaped_q <= escape_q;

    settled_q <= taken || send ? 3'b000 : {settled_q[1:0], 1'b1};
    plain_q <= state_q == MESSAGE ? read_data_q : crc[8*index_q[1:0]+:8];
    escape_q <= inner && !escaped_q && (plain_q == FLAG || plain_q == ESCAPE);
    last_q <= !inner || index_q == (state_q == MESSAGE ? length_q - 1'b1 : LAST_CRC_BYTE);

    if (clear) length_q <= 10'd0;
    else if (append) length_q <= length_q + 1'b1;

    if (append) buffer[length_q] <= append_data;
    read_data_q <= buffer[index_q];
  end

  /* verilator lint_off PINCONNECTEMPTY */  // only a receiver checks
  pk_crc32 check (
      .clk(clk), .clear(send), .step(advance && state_q == MESSAGE), .data(plain_q), .crc(crc),
      .intact()
  );
  /* verilator lint_on PINCONNECTEMPTY */

  assign length = length_q;
  assign busy = state_q != IDLE;
  assign byte_valid = busy && settled_q[2];
  assign byte_data = !inner ? FLAG : escape_q ? ESCAPE : escaped_q ? plain_q ^ FLIP : plain_q;
endmodule

`default_nettype wire
