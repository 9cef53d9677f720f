// Carries reads and writes from a serial line to a bus. docs/board.md gives the frames.
//
// A request runs only once its frame is whole, and a damaged frame gets no reply. The reply is
// kept: a request with the same sequence number as the last is answered again, and not run again.
// So a host repeats a request until it has a reply, and each access still happens exactly once.
//
// `bus_valid` and the access's fields hold until `bus_done`.
`default_nettype none

module pk_bridge #(
    parameter integer BIT_CYCLES = 50  // clock cycles for each bit on the line; at least 4
) (
    input wire clk,
    input wire rst,

    input  wire       uart_rx,
    output wire       uart_tx,
    input  wire [7:0] health,   // the answer to a greeting

    output wire        bus_valid,
    output wire        bus_write,
    output wire [15:0] bus_address,
    output wire [31:0] bus_write_data,
    input  wire        bus_done,
    input  wire [31:0] bus_read_data
);
  localparam [7:0] GREETING = 8'd0;  // a sequence number
  localparam [1:0] OK = 2'd0, MALFORMED = 2'd1, NOT_GREETED = 2'd2;
  localparam [9:0] MAX_LENGTH = 10'd1020, WORD_AND_RESULT = 10'd5;  // of a reply, in bytes
  localparam [1:0] LAST_LANE = 2'd3;
  localparam [3:0] IDLE = 4'd0, SEQUENCE = 4'd1, ECHO = 4'd2, HEALTH = 4'd3, COMMAND = 4'd4,
      ADDRESS_LOW = 4'd5, ADDRESS_HIGH = 4'd6, WRITE_DATA = 4'd7, ACCESS = 4'd8, READ_DATA = 4'd9,
      NEXT_WORD = 4'd10, RESULT = 4'd11, SEND = 4'd12, SENDING = 4'd13;

  reg [3:0] state_q;
  reg greeted_q, write_q;
  reg [7:0] sequence_q;
  reg [9:0] index_q;
  reg [1:0] settled_q;  // after index_q moves, the buffer answers, and then these follow
  reg [7:0] octet;
  reg exhausted, repeated;
  reg [6:0] words_left_q;
  reg [15:0] address_q;
  reg [31:0] word_q;
  reg [1:0] lane_q, result_q;

  wire rx_valid, tx_valid, tx_ready, request_valid, sending;
  wire [7:0] rx_data, tx_data, stored;
  wire [9:0] request_length, reply_length;

  wire wants_byte = state_q == SEQUENCE || state_q == COMMAND || state_q == ADDRESS_LOW ||
      state_q == ADDRESS_HIGH || state_q == WRITE_DATA;
  wire take = wants_byte && settled_q[1] && !exhausted;
  wire reply_full = !write_q && reply_length > MAX_LENGTH - WORD_AND_RESULT;

  task finish(input [1:0] result);
    begin
      result_q <= result;
      state_q  <= RESULT;
    end
  endtask

  always @(posedge clk) begin
    settled_q <= take || state_q == IDLE ? 2'b00 : {settled_q[0], 1'b1};
    octet     <= stored;
    exhausted <= index_q == request_length;
    repeated  <= greeted_q && stored == sequence_q && stored != GREETING;

    if (state_q == IDLE) {index_q, lane_q} <= 12'd0;
    else if (take) index_q <= index_q + 1'b1;

    if (wants_byte && settled_q[1] && exhausted) begin
      finish(state_q == COMMAND ? OK : MALFORMED);
    end else if (take || !wants_byte) begin
      case (state_q)
        IDLE: if (request_valid) state_q <= SEQUENCE;
        SEQUENCE: begin
          sequence_q <= octet;
          state_q    <= repeated ? SEND : ECHO;
        end
        ECHO: begin
          if (sequence_q == GREETING) begin
            greeted_q <= 1'b1;
            state_q   <= HEALTH;
          end else if (greeted_q) begin
            state_q <= COMMAND;
          end else begin
            finish(NOT_GREETED);
          end
        end
        HEALTH: finish(OK);
        COMMAND: begin
          {write_q, words_left_q} <= octet;
          state_q <= ADDRESS_LOW;
        end
        ADDRESS_LOW: begin
          address_q[7:0] <= octet;
          state_q <= ADDRESS_HIGH;
        end
        ADDRESS_HIGH: begin
          address_q[15:8] <= octet;
          state_q <= write_q ? WRITE_DATA : ACCESS;
        end
        WRITE_DATA, READ_DATA: begin
          word_q <= {octet, word_q[31:8]};
          lane_q <= lane_q + 1'b1;
          if (lane_q == LAST_LANE) state_q <= write_q ? ACCESS : NEXT_WORD;
        end
        ACCESS: begin
          if (reply_full) begin
            finish(MALFORMED);
          end else if (bus_done) begin
            word_q  <= bus_read_data;
            state_q <= write_q ? NEXT_WORD : READ_DATA;
          end
        end
        NEXT_WORD: begin
          address_q <= address_q + 16'd4;
          words_left_q <= words_left_q - 1'b1;
          state_q <= words_left_q == 0 ? COMMAND : write_q ? WRITE_DATA : ACCESS;
        end
        RESULT: state_q <= SEND;
        SEND: state_q <= SENDING;
        default: if (!sending) state_q <= IDLE;
      endcase
    end

    if (rst) begin
      greeted_q <= 1'b0;
      state_q   <= IDLE;
    end
  end

  wire append = state_q == ECHO || state_q == HEALTH || state_q == READ_DATA || state_q == RESULT;
  wire [7:0] append_data = state_q == ECHO ? sequence_q : state_q == HEALTH ? health :
      state_q == READ_DATA ? word_q[7:0] : {6'd0, result_q};

  pk_uart_rx #(.BIT_CYCLES(BIT_CYCLES)) receiver (
      .clk(clk), .rst(rst), .line(uart_rx), .valid(rx_valid), .data(rx_data)
  );

  pk_frame_rx request (
      .clk(clk), .rst(rst), .byte_valid(rx_valid), .byte_data(rx_data), .valid(request_valid),
      .ready(state_q == SENDING && !sending), .length(request_length), .read_index(index_q),
      .read_data(stored)
  );

  pk_frame_tx reply (
      .clk(clk), .rst(rst), .clear(state_q == SEQUENCE && take && !repeated),
      .append(append), .append_data(append_data), .length(reply_length),
      .send(state_q == SEND), .busy(sending),
      .byte_valid(tx_valid), .byte_ready(tx_ready), .byte_data(tx_data)
  );

  pk_uart_tx #(.BIT_CYCLES(BIT_CYCLES)) transmitter (
      .clk(clk), .rst(rst), .valid(tx_valid), .ready(tx_ready), .data(tx_data), .line(uart_tx)
  );

  assign bus_valid = state_q == ACCESS && !reply_full;
  assign bus_write = write_q;
  assign bus_address = address_q;
  assign bus_write_data = word_q;
endmodule

`default_nettype wire
