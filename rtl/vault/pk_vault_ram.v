// A block RAM of 32-bit words. Latency of a read: one cycle.
// What a read returns in the cycle in which its address is written is not defined.
`default_nettype none

module pk_vault_ram #(
    parameter integer DEPTH = 8192
) (
    input  wire        clk,
    input  wire        write,
    /* verilator lint_off UNUSEDSIGNAL */  // the top bit, with few keys
    input  wire [12:0] write_address, read_address,
    /* verilator lint_on UNUSEDSIGNAL */
    input  wire [31:0] write_word,
    output reg  [31:0] read_word
);
  localparam integer BITS = $clog2(DEPTH);

  /* verilator tracing_off */
  (* no_rw_check *) reg [31:0] words[0:DEPTH-1];

  always @(posedge clk) begin
    if (write) words[write_address[BITS-1:0]] <= write_word;
    read_word <= words[read_address[BITS-1:0]];
  end
endmodule

`default_nettype wire
