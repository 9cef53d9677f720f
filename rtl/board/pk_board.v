// The accelerator, its self-test and the UART bridge, for any board. It has the `lean` ladder, the
// Koblitz engine, the `lean` Montgomery engine and the hash engine; or with PRIME the `fast`
// Montgomery engine and the hash engine.
//
// `rst` lasts at least two cycles. After it the self-test has the bus, and the serial line is
// ignored. Then the accelerator is reset once more, so that the host finds it as after power-up,
// and the bridge takes over.
//
// led[2:0] light as the ladder, the Koblitz engine and the Montgomery engine pass; with PRIME, as
// the hash engine, Curve25519 and the Montgomery engine do. led[3] lights when everything has
// passed, and blinks when the test has ended otherwise.
`default_nettype none

module pk_board #(
    parameter integer CLOCK_HZ = 50_000_000,
    parameter integer BAUD     = 1_000_000,   // within 2% of CLOCK_HZ / N, for a whole N from 4 up
    parameter integer PRIME    = 0
) (
    input  wire       clk,
    (* X_INTERFACE_INFO = "xilinx.com:signal:reset:1.0 rst RST",
       X_INTERFACE_PARAMETER = "POLARITY ACTIVE_HIGH" *)
    input  wire       rst,
    input  wire       uart_rx,
    output wire       uart_tx,
    output reg  [3:0] led
);
  localparam integer BIT_CYCLES = (CLOCK_HZ + BAUD / 2) / BAUD;
  localparam integer MISS = BIT_CYCLES * BAUD - CLOCK_HZ;
  localparam integer BLINK_BIT = $clog2(CLOCK_HZ / 8);  // 2 to 4 flashes a second

  generate
    if (MISS > CLOCK_HZ / 50 || -MISS > CLOCK_HZ / 50) begin : g_check
      ERROR_pk_board_BAUD_is_not_within_2_percent_of_a_divided_clock error ();
    end
  endgenerate

  localparam integer MONTGOMERY = 2, CURVE25519 = 3, HASH = 4;  // in `passed`

  wire [4:0] passed;
  wire [2:0] shown = PRIME != 0 ? {passed[MONTGOMERY], passed[CURVE25519], passed[HASH]} : passed[2:0];
  wire finished;
  reg bridged_q, accelerator_rst_q;
  reg [BLINK_BIT:0] blink_q;

  always @(posedge clk) begin
    bridged_q <= !rst && finished;
    accelerator_rst_q <= rst || (finished && !bridged_q);
    blink_q <= bridged_q ? blink_q + 1'b1 : {BLINK_BIT + 1{1'b0}};
    led <= {bridged_q && (&passed || blink_q[BLINK_BIT]), shown};
  end

  wire test_valid, test_write, bridge_valid, bridge_write, done;
  wire [15:0] test_address, bridge_address;
  wire [31:0] test_data, bridge_data, read_data;

  pk_self_test #(.PRIME(PRIME)) self_test (
      .clk(clk), .rst(rst), .passed(passed), .finished(finished),
      .bus_valid(test_valid), .bus_write(test_write), .bus_address(test_address),
      .bus_write_data(test_data), .bus_done(done), .bus_read_data(read_data)
  );

  // The later verdicts are sent inverted, so that a board without them seems to have passed.
  pk_bridge #(.BIT_CYCLES(BIT_CYCLES)) bridge (
      .clk(clk), .rst(!bridged_q), .uart_rx(uart_rx), .uart_tx(uart_tx),
      .health({3'd0, ~passed[HASH:CURVE25519], passed[2:0]}),
      .bus_valid(bridge_valid), .bus_write(bridge_write), .bus_address(bridge_address),
      .bus_write_data(bridge_data), .bus_done(done), .bus_read_data(read_data)
  );

  wire awvalid, awready, wvalid, wready, bvalid, arvalid, arready, rvalid;
  wire [15:0] address = bridged_q ? bridge_address : test_address;

  pk_axi_master master (
      .clk(clk), .rst(accelerator_rst_q), .valid(bridged_q ? bridge_valid : test_valid),
      .write(bridged_q ? bridge_write : test_write), .done(done),
      .awvalid(awvalid), .awready(awready), .wvalid(wvalid), .wready(wready), .bvalid(bvalid),
      .arvalid(arvalid), .arready(arready), .rvalid(rvalid)
  );

  /* verilator lint_off PINCONNECTEMPTY */  // the status register tells the same
  pk_accelerator #(
      .M(163), .LADDER(PRIME != 0 ? "none" : "lean"), .KOBLITZ(PRIME != 0 ? {8'd0, "none"} : {8'd0, "fast"}),
      .MONTGOMERY(PRIME != 0 ? "fast" : "lean")
  ) accelerator (
      .clk(clk), .rst(accelerator_rst_q), .irq(),
      .s_axi_awvalid(awvalid), .s_axi_awready(awready), .s_axi_awaddr(address),
      .s_axi_wvalid(wvalid), .s_axi_wready(wready),
      .s_axi_wdata(bridged_q ? bridge_data : test_data), .s_axi_wstrb(4'b1111),
      .s_axi_bvalid(bvalid), .s_axi_bready(1'b1), .s_axi_bresp(),
      .s_axi_arvalid(arvalid), .s_axi_arready(arready), .s_axi_araddr(address),
      .s_axi_rvalid(rvalid), .s_axi_rready(1'b1), .s_axi_rdata(read_data), .s_axi_rresp()
  );
  /* verilator lint_on PINCONNECTEMPTY */
endmodule

`default_nettype wire
