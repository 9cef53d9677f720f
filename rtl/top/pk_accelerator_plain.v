// The whole accelerator behind a plain register port. A top for a bus wraps it, as pk_accelerator
// does for AXI4-Lite. docs/accelerator.md has the map.
//
// `write` is high for one cycle, with its byte address, data and strobes, and `write_denied`
// answers within that cycle. `read` is high for one cycle, with its address; `read_data` and
// `read_denied` answer two cycles later, and the next read comes no sooner than that. `write` and
// `read` are never high together. Each `_denied` means something only in the cycle of its answer.
//
// `read_data` is 0 in all other cycles and for a denied read, so no key shows on it. It is 0 too for
// a read that the next one follows too soon.
// `rst` is synchronous, and one cycle of it is enough.
`default_nettype none

module pk_accelerator_plain #(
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
    input  wire        clk,
    (* X_INTERFACE_INFO = "xilinx.com:signal:reset:1.0 rst RST",
       X_INTERFACE_PARAMETER = "POLARITY ACTIVE_HIGH" *)
    input  wire        rst,
    output wire        irq,

    input  wire        write,
    input  wire [15:0] write_address,
    input  wire [31:0] write_data,
    input  wire [ 3:0] write_strobes,
    output wire        write_denied,
    input  wire        read,
    input  wire [15:0] read_address,
    output wire [31:0] read_data,
    output wire        read_denied
);
  /* verilator lint_off PINCONNECTEMPTY */
  pk_accelerator_vault_plain #(
      .M(M), .LADDER(LADDER), .KOBLITZ(KOBLITZ), .MONTGOMERY(MONTGOMERY), .MAX_BITS(MAX_BITS),
      .RECODING(RECODING), .FOLD(FOLD), .COMB(COMB), .INVERTER_BYTES(INVERTER_BYTES),
      .CURVE25519(CURVE25519), .SHA2(SHA2), .VAULT(0)
  ) body (
      .clk(clk), .rst(rst), .irq(irq),
      .device_secret(256'd0), .entropy_valid(1'b0), .entropy_ready(), .entropy_data(32'd0),
      .write(write), .write_address(write_address), .write_data(write_data),
      .write_strobes(write_strobes), .write_denied(write_denied),
      .read(read), .read_address(read_address), .read_data(read_data), .read_denied(read_denied)
  );
  /* verilator lint_on PINCONNECTEMPTY */
endmodule

`default_nettype wire
