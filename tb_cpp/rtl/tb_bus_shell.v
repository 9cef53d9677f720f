// pk_accelerator_shell with the Wishbone and the APB slave in place of AXI's. A test uses one of the
// two, and leaves the other's pins low.
`default_nettype none

module tb_bus_shell #(
    parameter integer ENGINES     = 5,
    parameter integer PORTS       = 3,
    parameter integer CURVE_BYTES = 66  // what REG_CURVE_BYTES reads
) (
    input  wire        clk,
    input  wire        rst,
    output wire        irq,
    input  wire [31:0] capabilities,

    input  wire        wb_cyc_i,
    input  wire        wb_stb_i,
    input  wire        wb_we_i,
    input  wire [15:2] wb_adr_i,  // counts words
    input  wire [31:0] wb_dat_i,
    input  wire [ 3:0] wb_sel_i,
    output wire [31:0] wb_dat_o,
    output wire        wb_ack_o,
    output wire        wb_err_o,

    input  wire        s_apb_psel,
    input  wire        s_apb_penable,
    input  wire        s_apb_pwrite,
    input  wire [15:0] s_apb_paddr,
    input  wire [31:0] s_apb_pwdata,
    input  wire [ 3:0] s_apb_pstrb,
    output wire        s_apb_pready,
    output wire [31:0] s_apb_prdata,
    output wire        s_apb_pslverr,

    // Shared by the engines.
    output wire                 engine_rst,
    output wire                 clear,
    output wire [          3:0] wr_slot,
    output wire [          6:0] wr_index,
    output wire [         31:0] wr_data,
    output wire                 rd_slot,
    output wire [          6:0] rd_index,
    output wire [          4:0] req_op,
    output wire [          9:0] req_mod_bytes, req_exp_bytes, req_prime_bytes,
    output wire                 req_infinity1, req_infinity2,
    output wire                 rsp_ready,
    input  wire [         12:0] rsp_r_bits,

    // A lane for each engine.
    output wire [  ENGINES-1:0] engines,
    output wire [  ENGINES-1:0] req_valid,
    input  wire [  ENGINES-1:0] req_ready,
    input  wire [  ENGINES-1:0] rsp_valid,
    input  wire [3*ENGINES-1:0] rsp_status,
    input  wire [  ENGINES-1:0] rsp_infinity,

    // A lane for each word port.
    output wire [    PORTS-1:0] wr_enable,
    input  wire [    PORTS-1:0] too_wide,
    input  wire [ 32*PORTS-1:0] rd_data
);
  localparam WISHBONE = 1'b0, APB = 1'b1;

  wire bus = s_apb_psel ? APB : WISHBONE;
  wire [1:0] write, read;
  wire write_denied, read_denied;
  wire [15:0] write_address[0:1], read_address[0:1];
  wire [31:0] write_data[0:1], read_data;
  wire [3:0] write_strobes[0:1];

  pk_wishbone_slave wishbone (
      .clk(clk), .rst(rst),
      .wb_cyc_i(wb_cyc_i), .wb_stb_i(wb_stb_i), .wb_we_i(wb_we_i), .wb_adr_i(wb_adr_i),
      .wb_dat_i(wb_dat_i), .wb_sel_i(wb_sel_i),
      .wb_dat_o(wb_dat_o), .wb_ack_o(wb_ack_o), .wb_err_o(wb_err_o),
      .write(write[WISHBONE]), .write_address(write_address[WISHBONE]), .write_data(write_data[WISHBONE]),
      .write_strobes(write_strobes[WISHBONE]), .write_denied(write_denied),
      .read(read[WISHBONE]), .read_address(read_address[WISHBONE]), .read_data(read_data),
      .read_denied(read_denied)
  );

  pk_apb_slave apb (
      .clk(clk), .rst(rst),
      .s_apb_psel(s_apb_psel), .s_apb_penable(s_apb_penable), .s_apb_pwrite(s_apb_pwrite),
      .s_apb_paddr(s_apb_paddr), .s_apb_pwdata(s_apb_pwdata), .s_apb_pstrb(s_apb_pstrb),
      .s_apb_pready(s_apb_pready), .s_apb_prdata(s_apb_prdata), .s_apb_pslverr(s_apb_pslverr),
      .write(write[APB]), .write_address(write_address[APB]), .write_data(write_data[APB]),
      .write_strobes(write_strobes[APB]), .write_denied(write_denied),
      .read(read[APB]), .read_address(read_address[APB]), .read_data(read_data),
      .read_denied(read_denied)
  );

  pk_accelerator_core #(.ENGINES(ENGINES), .PORTS(PORTS), .CURVE_BYTES(CURVE_BYTES)) core (
      .clk(clk), .rst(rst), .irq(irq), .capabilities(capabilities),
      .write(write[bus]), .write_address(write_address[bus]), .write_data(write_data[bus]),
      .write_strobes(write_strobes[bus]), .write_denied(write_denied),
      .read(read[bus]), .read_address(read_address[bus]), .read_data(read_data),
      .read_denied(read_denied),
      .engine_rst(engine_rst), .clear(clear), .wr_slot(wr_slot), .wr_index(wr_index),
      .wr_data(wr_data), .rd_slot(rd_slot), .rd_index(rd_index), .req_op(req_op),
      .req_mod_bytes(req_mod_bytes), .req_exp_bytes(req_exp_bytes),
      .req_prime_bytes(req_prime_bytes), .req_infinity1(req_infinity1),
      .req_infinity2(req_infinity2), .rsp_ready(rsp_ready), .rsp_r_bits(rsp_r_bits),
      .engines(engines), .req_valid(req_valid), .req_ready(req_ready), .rsp_valid(rsp_valid),
      .rsp_status(rsp_status), .rsp_infinity(rsp_infinity),
      .wr_enable(wr_enable), .too_wide(too_wide), .rd_data(rd_data),
      .vault_refuses(1'b0), .vault_phase(2'd0), .vault_state(32'd0), .vault_receipt(32'd0)
  );
endmodule

`default_nettype wire
