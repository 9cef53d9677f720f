// pk_accelerator_vault with a 32-bit Wishbone B4 classic port: pk_wishbone_slave in front of
// pk_accelerator_vault_plain. The bus is pk_accelerator_wishbone's. The parameters and the other
// ports are pk_accelerator_vault's. See docs/buses.md and docs/vault.md.
`default_nettype none

module pk_accelerator_vault_wishbone #(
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
    parameter integer SHA2           = 1,   // the vault needs it, and the Montgomery engine
    parameter integer KEYS           = 12,  // sealed ones: 0 to 12. With 0 the vault only blinds
    parameter integer CHECKS         = 1,   // 0 leaves sealed signatures unchecked, to study faults
    parameter integer ENTROPY_CYCLES = 65536   // an operation waits so long for the entropy port
) (
    (* X_INTERFACE_INFO = "xilinx.com:signal:clock:1.0 clk CLK",
       X_INTERFACE_PARAMETER = "ASSOCIATED_RESET rst" *)
    input  wire        clk,
    (* X_INTERFACE_INFO = "xilinx.com:signal:reset:1.0 rst RST",
       X_INTERFACE_PARAMETER = "POLARITY ACTIVE_HIGH" *)
    input  wire        rst,
    (* X_INTERFACE_INFO = "xilinx.com:signal:interrupt:1.0 irq INTERRUPT",
       X_INTERFACE_PARAMETER = "SENSITIVITY LEVEL_HIGH" *)
    output wire        irq,

    input  wire [255:0] device_secret,
    input  wire         entropy_valid,
    output wire         entropy_ready,
    input  wire [ 31:0] entropy_data,

    input  wire        wb_cyc_i,
    input  wire        wb_stb_i,
    input  wire        wb_we_i,
    input  wire [15:2] wb_adr_i,  // counts words
    input  wire [31:0] wb_dat_i,
    input  wire [ 3:0] wb_sel_i,
    output wire [31:0] wb_dat_o,
    output wire        wb_ack_o,
    output wire        wb_err_o
);
  wire write, write_denied, read, read_denied;
  wire [15:0] write_address, read_address;
  wire [31:0] write_data, read_data;
  wire [3:0] write_strobes;

  pk_wishbone_slave slave (
      .clk(clk), .rst(rst),
      .wb_cyc_i(wb_cyc_i), .wb_stb_i(wb_stb_i), .wb_we_i(wb_we_i), .wb_adr_i(wb_adr_i),
      .wb_dat_i(wb_dat_i), .wb_sel_i(wb_sel_i),
      .wb_dat_o(wb_dat_o), .wb_ack_o(wb_ack_o), .wb_err_o(wb_err_o),
      .write(write), .write_address(write_address), .write_data(write_data),
      .write_strobes(write_strobes), .write_denied(write_denied),
      .read(read), .read_address(read_address), .read_data(read_data), .read_denied(read_denied)
  );

  pk_accelerator_vault_plain #(
      .M(M), .LADDER(LADDER), .KOBLITZ(KOBLITZ), .MONTGOMERY(MONTGOMERY), .MAX_BITS(MAX_BITS),
      .RECODING(RECODING), .FOLD(FOLD), .COMB(COMB), .INVERTER_BYTES(INVERTER_BYTES),
      .CURVE25519(CURVE25519), .SHA2(SHA2), .KEYS(KEYS), .CHECKS(CHECKS),
      .ENTROPY_CYCLES(ENTROPY_CYCLES)
  ) plain (
      .clk(clk), .rst(rst), .irq(irq),
      .device_secret(device_secret), .entropy_valid(entropy_valid), .entropy_ready(entropy_ready),
      .entropy_data(entropy_data),
      .write(write), .write_address(write_address), .write_data(write_data),
      .write_strobes(write_strobes), .write_denied(write_denied),
      .read(read), .read_address(read_address), .read_data(read_data), .read_denied(read_denied)
  );
endmodule

`default_nettype wire
