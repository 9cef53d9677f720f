// A 32-bit APB4 slave in front of a plain register port.
//
// A transfer goes to the port in its setup cycle, so that a write has no wait state and a read one.
// `write_denied` answers in the cycle of `write`; `read_data` and `read_denied` two cycles after
// `read`. A denied transfer gets PSLVERR. Outside a transfer's last cycle every output to the bus
// is 0, and so is the data of a denied read.
//
// No output to the bus depends on one of its inputs without a clock edge between them.
`default_nettype none

module pk_apb_slave #(
    parameter integer ADDRESS_BITS = 16
) (
    input  wire                    clk,
    input  wire                    rst,

    input  wire                    s_apb_psel,
    input  wire                    s_apb_penable,
    input  wire                    s_apb_pwrite,
    input  wire [ADDRESS_BITS-1:0] s_apb_paddr,
    input  wire [            31:0] s_apb_pwdata,
    input  wire [             3:0] s_apb_pstrb,
    output reg                     s_apb_pready,
    output wire [            31:0] s_apb_prdata,
    output wire                    s_apb_pslverr,

    output wire                    write,
    output wire [ADDRESS_BITS-1:0] write_address,
    output wire [            31:0] write_data,
    output wire [             3:0] write_strobes,
    input  wire                    write_denied,
    output wire                    read,
    output wire [ADDRESS_BITS-1:0] read_address,
    input  wire [            31:0] read_data,
    input  wire                    read_denied
);
  reg write_failed_q, reading_q, has_read_q;

  // Not PENABLE but the slave's own state marks the setup cycle. A transfer that `rst` cut short
  // then begins again, where a bridge with another reset would wait for ever.
  wire begins = s_apb_psel && !reading_q && !s_apb_pready && !rst;

  assign write = begins && s_apb_pwrite;
  assign write_address = s_apb_paddr;
  assign write_data = s_apb_pwdata;
  assign write_strobes = s_apb_pstrb;
  assign read = begins && !s_apb_pwrite;
  assign read_address = s_apb_paddr;

  wire has_read_d = reading_q && s_apb_psel && s_apb_penable && !rst;

  always @(posedge clk) begin
    s_apb_pready   <= write || has_read_d;
    write_failed_q <= write && write_denied;
    reading_q      <= read;
    has_read_q     <= has_read_d;
  end

  assign s_apb_pslverr = write_failed_q || has_read_q && read_denied;
  assign s_apb_prdata  = has_read_q && !read_denied ? read_data : 32'd0;
endmodule

`default_nettype wire
