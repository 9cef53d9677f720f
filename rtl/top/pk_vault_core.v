// pk_accelerator_core with five engines' lanes, and the vault between it and them.
//
// The vault is the core's sixth engine. While it runs a request, the core only waits, and the other
// engines' ports are the vault's. With VAULT = 0 this is the core alone.
`default_nettype none

module pk_vault_core #(
    parameter integer CURVE_BYTES    = 66,
    parameter integer VAULT          = 1,
    parameter integer KEYS           = 12,
    parameter integer CHECKS         = 1,
    parameter integer ENTROPY_CYCLES = 65536
) (
    /* verilator lint_off UNUSEDSIGNAL */  // the vault's ports, without one
    input  wire        clk,
    input  wire        rst,
    output wire        irq,
    input  wire [31:0] capabilities,

    input  wire [255:0] device_secret,
    input  wire         entropy_valid,
    output wire         entropy_ready,
    input  wire [ 31:0] entropy_data,

    input  wire        write,
    input  wire [15:0] write_address,
    input  wire [31:0] write_data,
    input  wire [ 3:0] write_strobes,
    output wire        write_denied,
    input  wire        read,
    input  wire [15:0] read_address,
    output wire [31:0] read_data,
    output wire        read_denied,

    // Shared by the engines.
    output wire                 engine_rst,
    output wire                 clear,           // a step begins, or is stopped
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
    output wire [          4:0] engines,         // those that the step uses
    output wire [          4:0] req_valid,
    input  wire [          4:0] req_ready,
    input  wire [          4:0] rsp_valid,
    input  wire [         14:0] rsp_status,
    input  wire [          4:0] rsp_infinity,

    // A lane for each word port.
    output wire [          2:0] wr_enable,
    input  wire [          2:0] too_wide,        // what was written since `clear` does not fit
    input  wire [         95:0] rd_data
    /* verilator lint_on UNUSEDSIGNAL */
);
  localparam integer ENGINE_MONTGOMERY = 0, ENGINE_LADDER = 1, ENGINE_HASH = 4, ENGINE_SEALED = 5;
  localparam integer PORT_MONTGOMERY = 0, PORT_BINARY = 1, PORT_HASH = 2, PORT_SEALED = 3;
  localparam integer ENGINES = VAULT != 0 ? 6 : 5, PORTS = VAULT != 0 ? 4 : 3;
  localparam integer FIELD_BIT = 8;  // of the capabilities
  localparam [2:0] OUT_OF_RANGE = 3'd1;

  // What the core gives to the engines, and the vault in its place.
  localparam integer SHARED = 87;
  wire [SHARED-1:0] of_core, shared;
  wire core_rst, core_rd_slot, core_rsp_ready;
  wire [3:0] core_wr_slot;
  wire [4:0] core_op;
  wire [6:0] core_wr_index, core_rd_index;
  wire [9:0] core_mod_bytes, core_exp_bytes, core_prime_bytes;
  wire [31:0] core_wr_data;
  assign of_core = {core_wr_slot, core_wr_index, core_wr_data, core_rd_slot, core_rd_index, core_op,
                    core_mod_bytes, core_exp_bytes, core_prime_bytes, core_rsp_ready};
  assign {wr_slot, wr_index, wr_data, rd_slot, rd_index, req_op,
          req_mod_bytes, req_exp_bytes, req_prime_bytes, rsp_ready} = shared;

  /* verilator lint_off UNUSEDSIGNAL */  // the vault's own lane
  wire [ENGINES-1:0] core_engines;
  /* verilator lint_on UNUSEDSIGNAL */
  wire [ENGINES-1:0] core_req_valid, core_req_ready, core_rsp_valid, core_infinity;
  wire [3*ENGINES-1:0] core_status;
  wire [PORTS-1:0] core_wr_enable, core_too_wide;
  wire [32*PORTS-1:0] core_rd_data;
  wire vault_refuses;
  wire [1:0] vault_phase;
  wire [31:0] vault_state, vault_receipt;

  pk_accelerator_core #(.ENGINES(ENGINES), .PORTS(PORTS), .CURVE_BYTES(CURVE_BYTES)) core (
      .clk(clk), .rst(rst), .irq(irq), .capabilities(capabilities),
      .write(write), .write_address(write_address), .write_data(write_data),
      .write_strobes(write_strobes), .write_denied(write_denied),
      .read(read), .read_address(read_address), .read_data(read_data), .read_denied(read_denied),
      .engine_rst(core_rst), .clear(clear), .wr_slot(core_wr_slot), .wr_index(core_wr_index),
      .wr_data(core_wr_data), .rd_slot(core_rd_slot), .rd_index(core_rd_index), .req_op(core_op),
      .req_mod_bytes(core_mod_bytes), .req_exp_bytes(core_exp_bytes),
      .req_prime_bytes(core_prime_bytes), .req_infinity1(req_infinity1),
      .req_infinity2(req_infinity2), .rsp_ready(core_rsp_ready), .rsp_r_bits(rsp_r_bits),
      .engines(core_engines), .req_valid(core_req_valid), .req_ready(core_req_ready),
      .rsp_valid(core_rsp_valid), .rsp_status(core_status), .rsp_infinity(core_infinity),
      .wr_enable(core_wr_enable), .too_wide(core_too_wide), .rd_data(core_rd_data),
      .vault_refuses(vault_refuses), .vault_phase(vault_phase), .vault_state(vault_state),
      .vault_receipt(vault_receipt)
  );

  assign {core_req_ready[4:0], core_rsp_valid[4:0], core_infinity[4:0]} = {req_ready, rsp_valid, rsp_infinity};
  assign {core_status[14:0], core_too_wide[2:0], core_rd_data[95:0]} = {rsp_status, too_wide, rd_data};

  generate
    if (VAULT != 0) begin : g_vault
      wire drives, resets, requests, own_rd_slot, own_rsp_ready, montgomery, hash, ladder;
      wire [2:0] writes;
      wire [3:0] own_wr_slot;
      wire [4:0] own_op, lane;
      wire [6:0] own_wr_index, own_rd_index;
      wire [9:0] own_mod_bytes, own_exp_bytes, own_prime_bytes;
      wire [31:0] own_wr_data;
      assign lane = {4'd0, montgomery} << ENGINE_MONTGOMERY | {4'd0, hash} << ENGINE_HASH |
                    {4'd0, ladder} << ENGINE_LADDER;
      wire [2:0] ladder_status = too_wide[PORT_BINARY] ? OUT_OF_RANGE : rsp_status[3*ENGINE_LADDER+:3];

      pk_vault #(.KEYS(KEYS), .CHECKS(CHECKS), .ENTROPY_CYCLES(ENTROPY_CYCLES)) vault (
          .clk(clk), .rst(rst), .abort(core_rst), .device_secret(device_secret),
          .entropy_valid(entropy_valid), .entropy_ready(entropy_ready), .entropy_data(entropy_data),
          .field_bits(capabilities[ENGINE_LADDER] ? capabilities[FIELD_BIT+:10] : 10'd0),
          .wr_enable(core_wr_enable[PORT_SEALED]), .wr_slot(core_wr_slot), .wr_index(core_wr_index),
          .wr_data(core_wr_data), .rd_slot(core_rd_slot), .rd_index(core_rd_index),
          .rd_data(core_rd_data[32*PORT_SEALED+:32]),
          .req_valid(core_req_valid[ENGINE_SEALED]), .req_ready(core_req_ready[ENGINE_SEALED]),
          .req_op(core_op), .req_mod_bytes(core_mod_bytes), .req_exp_bytes(core_exp_bytes),
          .req_prime_bytes(core_prime_bytes),
          .rsp_valid(core_rsp_valid[ENGINE_SEALED]), .rsp_ready(core_rsp_ready),
          .rsp_code({vault_refuses, core_status[3*ENGINE_SEALED+:3]}),
          .rsp_infinity(core_infinity[ENGINE_SEALED]),
          .state(vault_state), .receipt(vault_receipt), .phase(vault_phase),
          .drives(drives), .engine_rst(resets), .engine({ladder, hash, montgomery}),
          .engine_wr_enable(writes), .engine_wr_slot(own_wr_slot), .engine_wr_index(own_wr_index),
          .engine_wr_data(own_wr_data), .engine_rd_slot(own_rd_slot), .engine_rd_index(own_rd_index),
          .engine_rd_data(rd_data[32*PORT_MONTGOMERY+:32] & {32{montgomery}} |
                          rd_data[32*PORT_HASH+:32] & {32{hash}} |
                          rd_data[32*PORT_BINARY+:32] & {32{ladder}}),
          .engine_req_valid(requests), .engine_req_ready((req_ready & lane) != 0), .engine_op(own_op),
          .engine_mod_bytes(own_mod_bytes), .engine_exp_bytes(own_exp_bytes),
          .engine_prime_bytes(own_prime_bytes),
          .engine_rsp_valid((rsp_valid & lane) != 0), .engine_rsp_ready(own_rsp_ready),
          .engine_status(ladder ? ladder_status : hash ? rsp_status[3*ENGINE_HASH+:3] :
                                                         rsp_status[3*ENGINE_MONTGOMERY+:3]),
          .engine_infinity((rsp_infinity & lane) != 0)
      );

      assign core_too_wide[PORT_SEALED] = 1'b0;
      assign shared = !drives ? of_core :
          {own_wr_slot, own_wr_index, own_wr_data, own_rd_slot, own_rd_index, own_op,
           own_mod_bytes, own_exp_bytes, own_prime_bytes, own_rsp_ready};
      assign engine_rst = core_rst || resets;
      assign engines    = drives ? 5'd1 << ENGINE_LADDER : core_engines[4:0];  // the binary port reads it
      assign req_valid  = core_req_valid[4:0] | lane & {5{requests}};
      assign wr_enable  = core_wr_enable[2:0] | {writes[1], writes[2], writes[0]};
    end else begin : g_no_vault
      assign {shared, engine_rst, engines} = {of_core, core_rst, core_engines};
      assign {req_valid, wr_enable} = {core_req_valid, core_wr_enable};
      assign {entropy_ready, vault_refuses, vault_phase, vault_state, vault_receipt} = 0;
    end
  endgenerate
endmodule

`default_nettype wire
