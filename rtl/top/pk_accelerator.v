// The engines behind one 32-bit AXI4-Lite port, with operand slots and a level interrupt. It is
// pk_axi_lite_slave in front of pk_accelerator_plain.
//
// The host writes numbers into slots and a short program whose steps name them, starts it, and
// reads the results when `irq` rises. driver/ does that from C; docs/accelerator.md has the map.
// An engine whose profile is "none" is not built, and a step that needs it is `unsupported`.
//
// `rst` is synchronous, and one cycle of it is enough. It leaves every slot write-only until the
// first zeroize. No output depends on an input without a clock edge between them.
// The X_INTERFACE attributes are for Vivado's IP integrator, which would take `rst` as active low.
`default_nettype none

module pk_accelerator #(
    parameter integer M          = 163,     // the binary field: 163, 233, 283, 409 or 571
    parameter         LADDER     = "fast",  // "lean", "paper" or "none"; it brings the point adder
    parameter [39:0]  KOBLITZ    = "fast",  // "paper" or "none"
    parameter         MONTGOMERY = "fast",  // "lean" or "none"
    parameter integer MAX_BITS   = 4096,    // of the Montgomery engine
    parameter [39:0]  RECODING   = "jtdfe", // of the Koblitz engine: "wtnaf", or "tjsf" on `paper`
    // The Montgomery engine's optional blocks: see pk_montgomery_protocols. 0 leaves one out.
    parameter integer FOLD           = 1,
    parameter integer COMB           = 1,
    parameter integer INVERTER_BYTES = MONTGOMERY == "fast" ? 72 : 48,
    parameter integer CURVE25519     = 1,
    parameter integer SHA2           = 1    // 0 leaves the hash engine out
) (
    (* X_INTERFACE_INFO = "xilinx.com:signal:clock:1.0 clk CLK",
       X_INTERFACE_PARAMETER = "ASSOCIATED_BUSIF s_axi, ASSOCIATED_RESET rst" *)
    input  wire        clk,
    (* X_INTERFACE_INFO = "xilinx.com:signal:reset:1.0 rst RST",
       X_INTERFACE_PARAMETER = "POLARITY ACTIVE_HIGH" *)
    input  wire        rst,
    (* X_INTERFACE_INFO = "xilinx.com:signal:interrupt:1.0 irq INTERRUPT",
       X_INTERFACE_PARAMETER = "SENSITIVITY LEVEL_HIGH" *)
    output wire        irq,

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
    output wire [ 1:0] s_axi_rresp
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

  pk_accelerator_plain #(
      .M(M), .LADDER(LADDER), .KOBLITZ(KOBLITZ), .MONTGOMERY(MONTGOMERY), .MAX_BITS(MAX_BITS),
      .RECODING(RECODING), .FOLD(FOLD), .COMB(COMB), .INVERTER_BYTES(INVERTER_BYTES),
      .CURVE25519(CURVE25519), .SHA2(SHA2)
  ) plain (
      .clk(clk), .rst(rst), .irq(irq),
      .write(write), .write_address(write_address), .write_data(write_data),
      .write_strobes(write_strobes), .write_denied(write_denied),
      .read(read), .read_address(read_address), .read_data(read_data), .read_denied(read_denied)
  );
endmodule

`default_nettype wire
