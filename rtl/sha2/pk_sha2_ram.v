// The hash engine's block RAM. Latency: one cycle. A word must not be read while it is written.
`default_nettype none

module pk_sha2_ram (
    input  wire        clk,
    input  wire        write,
    input  wire [ 9:0] write_address, read_address,
    input  wire [31:0] write_word,
    output reg  [31:0] read_word
);
  /* verilator tracing_off */
  (* no_rw_check *) reg [31:0] words[0:1023];

  always @(posedge clk) if (write) words[write_address] <= write_word;
  always @(posedge clk) read_word <= words[read_address];
endmodule

`default_nettype wire
