// A block RAM with one write port and one read port. Latency: one cycle. What a read returns in
// the cycle in which its address is written is not defined.
`default_nettype none

module pk_mont_ram #(
    parameter integer WIDTH        = 8,
    parameter integer ADDRESS_BITS = 11,
    parameter integer DEPTH        = 1 << ADDRESS_BITS
) (
    input  wire                    clk,
    input  wire                    write,
    input  wire [ADDRESS_BITS-1:0] write_address,
    input  wire [       WIDTH-1:0] write_data,
    input  wire [ADDRESS_BITS-1:0] read_address,
    output reg  [       WIDTH-1:0] read_data
);
  /* verilator tracing_off */
  (* no_rw_check *) reg [WIDTH-1:0] words[0:DEPTH-1];

  always @(posedge clk) begin
    if (write) words[write_address] <= write_data;
    read_data <= words[read_address];
  end
endmodule

`default_nettype wire
