// While the vault drives the engines, pk_vault_core's own sequencer writes nothing to them, asks
// nothing of them, stores nothing in a slot, and listens to the vault alone.
module vault_core (input clk, reset);
  localparam [5:0] ONLY_THE_VAULT = 6'b100000;

  reg started = 0;
  always @(posedge clk) started <= 1;

  wire drives, stores;
  wire [3:0] writes;
  wire [5:0] lanes, requests;
  dut core (
      .clk, .rst(reset || !started), .\g_vault.drives (drives), .core_engines(lanes), .core_req_valid(requests),
      .core_wr_enable(writes), .\core.slot_write (stores)
  );

  always @* if (started && drives) assert (lanes == ONLY_THE_VAULT && {requests, writes, stores} == 0);
endmodule
