// A block RAM with a write enable for each byte. Latency of a read: one cycle.
// What a read returns in the cycle in which its address is written is not defined.
`default_nettype none

module pk_top_ram #(
    parameter integer ADDRESS_BITS = 12,
    parameter integer BYTES        = 4
) (
    input  wire                    clk,
    input  wire [       BYTES-1:0] write_bytes,
    input  wire [ADDRESS_BITS-1:0] write_address,
    input  wire [     8*BYTES-1:0] write_data,
    input  wire [ADDRESS_BITS-1:0] read_address,
    output reg  [     8*BYTES-1:0] read_data
);
  /* verilator tracing_off */
  (* no_rw_check *) reg [8*BYTES-1:0] words[0:(1<<ADDRESS_BITS)-1];

  always @(posedge clk) begin : access
    integer i;
    for (i = 0; i < BYTES; i = i + 1) begin
      if (write_bytes[i]) words[write_address][8*i+:8] <= write_data[8*i+:8];
    end
    read_data <= words[read_address];
  end
endmodule

`default_nettype wire
