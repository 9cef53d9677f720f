// Runs the example system: loads the firmware, prints what its UART sends, and ends when the
// firmware exits or after `max_cycles`. The last line says which.
//
// Usage: simulator +firmware=WORDS.hex +max_cycles=N
`timescale 1ns / 1ps
`default_nettype none

module pk_soc_bench;
  reg clk = 1'b0;
  always #5 clk = !clk;

  wire sent, exited;
  wire [7:0] character, status;

  soc soc (
      .clk(clk), .sim_trace(), .exit_valid(exited), .exit_status(status),
      .serial_source_valid(sent), .serial_source_ready(1'b1), .serial_source_data(character),
      .serial_sink_valid(1'b0), .serial_sink_ready(), .serial_sink_data(8'd0)
  );

  string firmware;
  longint max_cycles, cycles = 0;

  initial begin
    if (!$value$plusargs("firmware=%s", firmware) || !$value$plusargs("max_cycles=%d", max_cycles))
      $fatal(1, "usage: simulator +firmware=WORDS.hex +max_cycles=N");
    $readmemh(firmware, soc.main_ram);
  end

  always @(posedge clk) begin
    cycles <= cycles + 1;
    if (sent) $write("%c", character);
    if (sent && character == "\n") $fflush;
    if (exited) begin
      $display("The firmware exited with status %0d after %0d cycles.", status, cycles);
      $finish;
    end else if (cycles >= max_cycles) begin
      $display("\nThe firmware was stopped after %0d cycles.", cycles);
      $finish;
    end
  end
endmodule

`default_nettype wire
