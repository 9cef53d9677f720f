// The Arty's top with the shortest bit time, and with faults to plant in its engines.
`default_nettype none

module tb_arty (
    input  wire       clk,
    input  wire       rst_n,
    input  wire       uart_rx,
    output wire       uart_tx,
    output wire [3:0] led,
    input  wire [2:0] fault,
    input  wire       flash     // holds the blinker at the end of its lit half, 2^24 cycles away
);
  localparam [2:0] LADDER = 3'd1, ADDER = 3'd2, KOBLITZ = 3'd3, MONTGOMERY = 3'd4, SILENCE = 3'd5;

  pk_arty_a7 #(.BAUD(12_500_000)) arty (
      .clk(clk), .rst_n(rst_n), .uart_rx(uart_rx), .uart_tx(uart_tx), .led(led)
  );

  // In Verilator 5.006, `release` writes a variable even if it was not forced.
  reg flashed_q;

  // Only SILENCE can be mended. In an always block, the lint would take a `force` for a driver.
  task plant;
    begin
      if (fault == LADDER) force arty.board.accelerator.plain.ladder_y = 163'd0;
      if (fault == ADDER) force arty.board.accelerator.plain.g_ladder.adder.x_q = 163'd0;
      if (fault == KOBLITZ) force arty.board.accelerator.plain.koblitz_y = 163'd0;
      if (fault == MONTGOMERY) force arty.board.accelerator.plain.g_montgomery.montgomery.slots.word = 32'd0;
      if (fault == SILENCE) force arty.board.accelerator.plain.rsp_valid = 4'd0;
      else release arty.board.accelerator.plain.rsp_valid;

      flashed_q <= flash;
      if (flash) force arty.board.blink_q = 24'hffffff;
      else if (flashed_q) release arty.board.blink_q;
    end
  endtask

  always @(posedge clk) plant;
endmodule

`default_nettype wire
