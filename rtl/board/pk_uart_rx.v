// Receives bytes from a serial line: eight data bits, no parity, one stop bit.
//
// `line` may be asynchronous. `valid` is high for one cycle, in the middle of the stop bit. A byte
// whose stop bit is low is dropped.
`default_nettype none

module pk_uart_rx #(
    parameter integer BIT_CYCLES = 50  // at least 4
) (
    input  wire       clk,
    input  wire       rst,
    input  wire       line,
    output reg        valid,
    output wire [7:0] data
);
  generate
    if (BIT_CYCLES < 4) begin : g_check
      ERROR_pk_uart_rx_BIT_CYCLES_below_4 error ();
    end
  endgenerate

  localparam integer W = $clog2(BIT_CYCLES);
  localparam integer WHOLE = BIT_CYCLES - 1, HALF = BIT_CYCLES / 2 - 1;
  localparam [3:0] START_BIT = 4'd10, STOP_BIT = 4'd1, IDLE = 4'd0;

  (* ASYNC_REG = "TRUE" *) reg [1:0] line_q;
  reg         previous_q;
  reg [W-1:0] timer_q;
  reg [  3:0] bits_left_q;
  reg [  7:0] data_q;

  wire level = line_q[1];
  wire sample = bits_left_q != IDLE && timer_q == 0;

  always @(posedge clk) begin
    line_q <= {line_q[0], line};
    previous_q <= level;

    if (bits_left_q == IDLE) timer_q <= HALF[W-1:0];
    else timer_q <= sample ? WHOLE[W-1:0] : timer_q - 1'b1;

    if (rst) bits_left_q <= IDLE;
    else if (bits_left_q == IDLE && previous_q && !level) bits_left_q <= START_BIT;
    else if (sample && bits_left_q == START_BIT && level) bits_left_q <= IDLE;  // a glitch
    else if (sample) bits_left_q <= bits_left_q - 1'b1;

    if (sample && bits_left_q != STOP_BIT) data_q <= {level, data_q[7:1]};
    valid <= sample && bits_left_q == STOP_BIT && level && !rst;
  end

  assign data = data_q;
endmodule

`default_nettype wire
