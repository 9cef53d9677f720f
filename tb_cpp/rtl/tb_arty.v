// The Arty's top with a divided clock and the shortest bit time, and with faults to plant in its engines.
`default_nettype none

module tb_arty #(
    parameter integer PRIME = 0
) (
    input  wire       clk,
    input  wire       rst_n,
    input  wire       uart_rx,
    output wire       uart_tx,
    output wire [3:0] led,
    input  wire [2:0] fault,
    input  wire       hurry,    // passes Curve25519 untested, which is most of the self-test's time
    input  wire       flash     // holds the blinker at the end of its lit half, 2^24 cycles away
);
  localparam [2:0] LADDER = 3'd1, KOBLITZ = 3'd3, MONTGOMERY = 3'd4, SILENCE = 3'd5,
                   HASH = 3'd6;

  pk_arty_a7 #(.CLOCK_DIVIDE(2), .BAUD(12_500_000), .PRIME(PRIME)) arty (
      .clk(clk), .rst_n(rst_n), .uart_rx(uart_rx), .uart_tx(uart_tx), .led(led)
  );

  // In Verilator 5.006, `release` writes a variable even if it was not forced.
  reg flashed_q, silent_q, hurried_q;
  wire hurries = hurry && arty.board.self_test.turn_q[3];

  // Only SILENCE can be mended. In an always block, the lint would take a `force` for a driver.
  task plant;
    begin
      if (fault == LADDER) force arty.board.accelerator.plain.body.ladder_y = 163'd0;
      if (fault == KOBLITZ) force arty.board.accelerator.plain.body.koblitz_y = 163'd0;
      if (fault == MONTGOMERY) force arty.board.accelerator.plain.body.g_montgomery.montgomery.slots.word = 32'd0;
      if (fault == HASH) force arty.board.accelerator.plain.body.g_sha2.sha2.core.wide_out = 64'd0;
      if (fault == SILENCE) force arty.board.accelerator.plain.body.rsp_valid = 5'd0;
      else release arty.board.accelerator.plain.body.rsp_valid;

      // A silent engine is given up after 256 polls.
      silent_q <= fault == SILENCE;
      if (fault == SILENCE) force arty.board.self_test.polls_q[15:8] = 8'hff;
      else if (silent_q) release arty.board.self_test.polls_q;

      hurried_q <= hurries;
      if (hurries) force arty.board.self_test.wrong = 1'b0;
      else if (hurried_q) release arty.board.self_test.wrong;

      flashed_q <= flash;
      if (flash) force arty.board.blink_q = 24'hffffff;
      else if (flashed_q) release arty.board.blink_q;
    end
  endtask

  always @(posedge clk) plant;

  generate
    if (PRIME == 0) begin : g_adder
      localparam [2:0] ADDER = 3'd2;
      task plant_adder;
        if (fault == ADDER) force arty.board.accelerator.plain.body.g_ladder.adder.x_q = 163'd0;
      endtask
      always @(posedge clk) plant_adder;
    end
  endgenerate
endmodule

`default_nettype wire
