// A 32-bit Wishbone B4 classic slave in front of a plain register port.
//
// An access goes to the port in its first cycle, so that a write takes two cycles and a read three.
// `write_denied` answers in the cycle of `write`; `read_data` and `read_denied` two cycles after
// `read`. A denied access ends with `wb_err_o` in place of `wb_ack_o`. `wb_dat_o` is 0 but in the
// third cycle of a read that is allowed.
//
// A master that lowers `wb_cyc_i` or `wb_stb_i` before the answer gets none, and may begin another
// access in the next cycle. The abandoned one has reached the port: a write is not taken back.
// The answers are registers ANDed with those two pins, and no other input reaches the bus's outputs.
`default_nettype none

module pk_wishbone_slave #(
    parameter integer ADDRESS_BITS = 16
) (
    input  wire                    clk,
    input  wire                    rst,

    input  wire                    wb_cyc_i,
    input  wire                    wb_stb_i,
    input  wire                    wb_we_i,
    input  wire [ADDRESS_BITS-1:2] wb_adr_i,
    input  wire [            31:0] wb_dat_i,
    input  wire [             3:0] wb_sel_i,
    output wire [            31:0] wb_dat_o,
    output wire                    wb_ack_o,
    output wire                    wb_err_o,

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
  reg open_q;  // an access is past its first cycle
  reg wrote_q, write_failed_q, reading_q, has_read_q;

  wire asked = wb_cyc_i && wb_stb_i;
  wire begins = asked && !open_q && !rst;

  assign write = begins && wb_we_i;
  assign write_address = {wb_adr_i, 2'b00};
  assign write_data = wb_dat_i;
  assign write_strobes = wb_sel_i;
  assign read = begins && !wb_we_i;
  assign read_address = {wb_adr_i, 2'b00};

  wire has_read_d = reading_q && asked && !rst;

  always @(posedge clk) begin
    open_q         <= begins || has_read_d;
    wrote_q        <= write;
    write_failed_q <= write_denied;
    reading_q      <= read;
    has_read_q     <= has_read_d;
  end

  wire answers = asked && (wrote_q || has_read_q);
  wire failed = wrote_q ? write_failed_q : read_denied;

  assign wb_ack_o = answers && !failed;
  assign wb_err_o = answers && failed;
  assign wb_dat_o = has_read_q && !read_denied ? read_data : 32'd0;
endmodule

`default_nettype wire
