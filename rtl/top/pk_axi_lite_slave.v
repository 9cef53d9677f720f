// A 32-bit AXI4-Lite slave in front of a plain register port.
//
// Address and data may come in either order. `write` is high for one cycle for each write, and
// `write_denied` answers in that cycle. `read` is high for one cycle for each read, and `read_data`
// and `read_denied` answer two cycles later. A denied access gets SLVERR, and a denied read gives
// 0. `write` and `read` are never high together.
//
// One write and one read are open at a time. No output depends on an input without a clock edge
// between them. The data registers are cleared once used, so that no operand stays in them.
`default_nettype none

module pk_axi_lite_slave #(
    parameter integer ADDRESS_BITS = 16
) (
    input  wire                    clk,
    input  wire                    rst,

    input  wire                    s_axi_awvalid,
    output wire                    s_axi_awready,
    input  wire [ADDRESS_BITS-1:0] s_axi_awaddr,
    input  wire                    s_axi_wvalid,
    output wire                    s_axi_wready,
    input  wire [            31:0] s_axi_wdata,
    input  wire [             3:0] s_axi_wstrb,
    output reg                     s_axi_bvalid,
    input  wire                    s_axi_bready,
    output wire [             1:0] s_axi_bresp,
    input  wire                    s_axi_arvalid,
    output wire                    s_axi_arready,
    input  wire [ADDRESS_BITS-1:0] s_axi_araddr,
    output reg                     s_axi_rvalid,
    input  wire                    s_axi_rready,
    output reg  [            31:0] s_axi_rdata,
    output wire [             1:0] s_axi_rresp,

    output reg                     write,
    output reg  [ADDRESS_BITS-1:0] write_address,
    output reg  [            31:0] write_data,
    output reg  [             3:0] write_strobes,
    input  wire                    write_denied,
    output reg                     read,
    output reg  [ADDRESS_BITS-1:0] read_address,
    input  wire [            31:0] read_data,
    input  wire                    read_denied
);
  reg has_address_q, has_data_q, write_failed_q;
  reg has_read_q, reading_q, answers_q, read_failed_q;

  assign s_axi_awready = !has_address_q;
  assign s_axi_wready = !has_data_q;
  assign s_axi_bresp = {write_failed_q, 1'b0};

  wire has_address_d = !rst && (has_address_q ? !write : s_axi_awvalid);
  wire has_data_d = !rst && (has_data_q ? !write : s_axi_wvalid);
  wire bvalid_d = !rst && (write || s_axi_bvalid && !s_axi_bready);
  wire write_d = has_address_d && has_data_d && !bvalid_d;

  always @(posedge clk) begin
    has_address_q <= has_address_d;
    has_data_q    <= has_data_d;
    s_axi_bvalid  <= bvalid_d;
    write         <= write_d;
    if (s_axi_awvalid && s_axi_awready) write_address <= s_axi_awaddr;
    if (rst || write) begin
      write_data    <= 32'd0;
      write_strobes <= 4'd0;
    end else if (s_axi_wvalid && s_axi_wready) begin
      write_data    <= s_axi_wdata;
      write_strobes <= s_axi_wstrb;
    end
    if (rst) write_failed_q <= 1'b0;
    else if (write) write_failed_q <= write_denied;
  end

  // A write is followed by a cycle without one, so a read waits for one cycle at most.
  assign s_axi_arready = !has_read_q && !reading_q && !answers_q && !s_axi_rvalid;
  assign s_axi_rresp = {read_failed_q, 1'b0};
  wire has_read_d = !rst && (has_read_q ? !read : s_axi_arvalid && s_axi_arready);

  always @(posedge clk) begin
    has_read_q   <= has_read_d;
    read         <= has_read_d && !write_d;
    reading_q    <= !rst && read;
    answers_q    <= !rst && reading_q;
    s_axi_rvalid <= !rst && (answers_q || s_axi_rvalid && !s_axi_rready);
    if (s_axi_arvalid && s_axi_arready) read_address <= s_axi_araddr;
    if (rst) read_failed_q <= 1'b0;
    else if (answers_q) read_failed_q <= read_denied;
    if (rst || s_axi_rvalid && s_axi_rready || answers_q && read_denied) s_axi_rdata <= 32'd0;
    else if (answers_q) s_axi_rdata <= read_data;
  end
endmodule

`default_nettype wire
