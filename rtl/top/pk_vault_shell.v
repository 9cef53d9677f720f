// pk_accelerator_vault with pins in place of its engines, as pk_accelerator_shell is for
// pk_accelerator. `make synth CONFIG=vault-core` measures it.
`default_nettype none

module pk_vault_shell (
    input  wire        clk,
    input  wire        rst,
    output wire        irq,
    input  wire [31:0] capabilities,

    input  wire [255:0] device_secret,
    input  wire         entropy_valid,
    output wire         entropy_ready,
    input  wire [ 31:0] entropy_data,

    input  wire        s_axi_awvalid,
    output wire        s_axi_awready,
    input  wire [15:0] s_axi_awaddr,
    input  wire        s_axi_wvalid,
    output wire        s_axi_wready,
    input  wire [31:0] s_axi_wdata,
    input  wire [ 3:0] s_axi_wstrb,
    output wire        s_axi_bvalid,
    input  wire        s_axi_bready,
    output wire [ 1:0] s_axi_bresp,
    input  wire        s_axi_arvalid,
    output wire        s_axi_arready,
    input  wire [15:0] s_axi_araddr,
    output wire        s_axi_rvalid,
    input  wire        s_axi_rready,
    output wire [31:0] s_axi_rdata,
    output wire [ 1:0] s_axi_rresp,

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
    output wire [          4:0] engines,
    output wire [          4:0] req_valid,
    input  wire [          4:0] req_ready,
    input  wire [          4:0] rsp_valid,
    input  wire [         14:0] rsp_status,
    input  wire [          4:0] rsp_infinity,

    // A lane for each word port.
    output wire [          2:0] wr_enable,
    input  wire [          2:0] too_wide,
    input  wire [         95:0] rd_data
);
  wire write, write_denied, read, read_denied;
  wire [15:0] write_address, read_address;
  wire [31:0] write_data, read_data;
  wire [3:0] write_strobes;

  pk_axi_lite_slave slave (
      .clk(clk), .rst(rst),
      .s_axi_awvalid(s_axi_awvalid), .s_axi_awready(s_axi_awready), .s_axi_awaddr(s_axi_awaddr),
      .s_axi_wvalid(s_axi_wvalid), .s_axi_wready(s_axi_wready), .s_axi_wdata(s_axi_wdata),
      .s_axi_wstrb(s_axi_wstrb),
      .s_axi_bvalid(s_axi_bvalid), .s_axi_bready(s_axi_bready), .s_axi_bresp(s_axi_bresp),
      .s_axi_arvalid(s_axi_arvalid), .s_axi_arready(s_axi_arready), .s_axi_araddr(s_axi_araddr),
      .s_axi_rvalid(s_axi_rvalid), .s_axi_rready(s_axi_rready), .s_axi_rdata(s_axi_rdata),
      .s_axi_rresp(s_axi_rresp),
      .write(write), .write_address(write_address), .write_data(write_data),
      .write_strobes(write_strobes), .write_denied(write_denied),
      .read(read), .read_address(read_address), .read_data(read_data), .read_denied(read_denied)
  );

  pk_vault_core core (
      .clk(clk), .rst(rst), .irq(irq), .capabilities(capabilities),
      .device_secret(device_secret), .entropy_valid(entropy_valid), .entropy_ready(entropy_ready),
      .entropy_data(entropy_data),
      .write(write), .write_address(write_address), .write_data(write_data),
      .write_strobes(write_strobes), .write_denied(write_denied),
      .read(read), .read_address(read_address), .read_data(read_data), .read_denied(read_denied),
      .engine_rst(engine_rst), .clear(clear), .wr_slot(wr_slot), .wr_index(wr_index),
      .wr_data(wr_data), .rd_slot(rd_slot), .rd_index(rd_index), .req_op(req_op),
      .req_mod_bytes(req_mod_bytes), .req_exp_bytes(req_exp_bytes),
      .req_prime_bytes(req_prime_bytes), .req_infinity1(req_infinity1),
      .req_infinity2(req_infinity2), .rsp_ready(rsp_ready), .rsp_r_bits(rsp_r_bits),
      .engines(engines), .req_valid(req_valid), .req_ready(req_ready), .rsp_valid(rsp_valid),
      .rsp_status(rsp_status), .rsp_infinity(rsp_infinity),
      .wr_enable(wr_enable), .too_wide(too_wide), .rd_data(rd_data)
  );
endmodule

`default_nettype wire
