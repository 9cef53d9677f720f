// The top level for the Arty A7-100T. arty_a7.xdc has its pins, and docs/board.md its use.
//
// Everything but the divider runs on the core clock. A divided one comes from a flip-flop and no vendor
// primitive, and Vivado gives it a global buffer.
`default_nettype none

module pk_arty_a7 #(
    parameter integer CLOCK_DIVIDE = 1,         // the core clock is 100 MHz divided by this
    parameter integer BAUD         = 1_000_000,
    parameter integer PRIME        = 0          // 1 is the design `arty-a7-prime`; see pk_board
) (
    input  wire       clk,      // 100 MHz
    input  wire       rst_n,    // the RESET button
    input  wire       uart_rx,
    output wire       uart_tx,
    output wire [3:0] led       // LD4 to LD7
);
  generate
    if (CLOCK_DIVIDE < 1) begin : g_check
      ERROR_pk_arty_a7_CLOCK_DIVIDE_below_1 error ();
    end
  endgenerate

  localparam integer W = $clog2(CLOCK_DIVIDE + 1);
  localparam integer LAST_HIGH = CLOCK_DIVIDE / 2 - 1, LAST_LOW = (CLOCK_DIVIDE - 1) / 2;

  reg divided_q;  // arty_a7.xdc names it
  reg [W-1:0] count_q;

  initial {divided_q, count_q} = {W + 1{1'b0}};

  always @(posedge clk) begin
    if (count_q == (divided_q ? LAST_HIGH[W-1:0] : LAST_LOW[W-1:0])) begin
      divided_q <= !divided_q;
      count_q   <= {W{1'b0}};
    end else begin
      count_q <= count_q + 1'b1;
    end
  end

  wire core_clk = CLOCK_DIVIDE == 1 ? clk : divided_q;
  wire rst;

  pk_reset_sync reset (.clk(core_clk), .rst_n(rst_n), .rst(rst));

  pk_board #(.CLOCK_HZ(100_000_000 / CLOCK_DIVIDE), .BAUD(BAUD), .PRIME(PRIME)) board (
      .clk(core_clk), .rst(rst), .uart_rx(uart_rx), .uart_tx(uart_tx), .led(led)
  );
endmodule

`default_nettype wire
