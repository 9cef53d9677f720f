// pk_accelerator_vault with a 32-bit APB4 port: pk_apb_slave in front of
// pk_accelerator_vault_plain. The bus is pk_accelerator_apb's. The parameters and the other ports
// are pk_accelerator_vault's, so `rst` is the inverse of PRESETn. See docs/buses.md and docs/vault.md.
`default_nettype none

module pk_accelerator_vault_apb #(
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

    input  wire        s_apb_psel,
    input  wire        s_apb_penable,
    input  wire        s_apb_pwrite,
    input  wire [15:0] s_apb_paddr,
    input  wire [31:0] s_apb_pwdata,
    input  wire [ 3:0] s_apb_pstrb,
    output wire        s_apb_pready,
    output wire [31:0] s_apb_prdata,
    output wire        s_apb_pslverr
);
  wire write, write_denied, read, read_denied;
  wire [15:0] write_address, read_address;
  wire [31:0] write_data, read_data;
  wire [3:0] write_strobes;

  pk_apb_slave slave (
      .clk(clk), .rst(rst),
      .s_apb_psel(s_apb_psel), .s_apb_penable(s_apb_penable), .s_apb_pwrite(s_apb_pwrite),
      .s_apb_paddr(s_apb_paddr), .s_apb_pwdata(s_apb_pwdata), .s_apb_pstrb(s_apb_pstrb),
      .s_apb_pready(s_apb_pready), .s_apb_prdata(s_apb_prdata), .s_apb_pslverr(s_apb_pslverr),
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
