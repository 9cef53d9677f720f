// Sends bytes on a serial line: eight data bits, no parity, one stop bit.
//
// A byte is taken in the cycle in which `valid` and `ready` are both high. The line idles high.
`default_nettype none

module pk_uart_tx #(
    parameter integer BIT_CYCLES = 50  // at least 2
) (
    input  wire       clk,
    input  wire       rst,
    input  wire       valid,
    output reg        ready,
    input  wire [7:0] data,
    output wire       line
);
  localparam integer W = $clog2(BIT_CYCLES);
  localparam integer WHOLE = BIT_CYCLES - 1;
  localparam [3:0] FRAME_BITS = 4'd10;
  localparam [8:0] ALL_HIGH = 9'h1ff;
  localparam START_BIT = 1'b0, STOP_BIT = 1'b1;

  reg [W-1:0] timer_q;
  reg [  3:0] bits_left_q;
  reg [  8:0] bits_q;

  // Else the line would start with a false start bit, between configuration and the first reset.
  initial bits_q = ALL_HIGH;

  always @(posedge clk) begin
    timer_q <= ready || timer_q == 0 ? WHOLE[W-1:0] : timer_q - 1'b1;

    if (rst) begin
      ready  <= 1'b1;
      bits_q <= ALL_HIGH;
    end else if (valid && ready) begin
      ready <= 1'b0;
      bits_left_q <= FRAME_BITS;
      bits_q <= {data, START_BIT};
    end else if (!ready && timer_q == 0) begin
      ready <= bits_left_q == 1;
      bits_left_q <= bits_left_q - 1'b1;
      bits_q <= {STOP_BIT, bits_q[8:1]};
    end
  end

  assign line = bits_q[0];
endmodule

`default_nettype wire
