// pk_accelerator_plain with the vault: sealed keys and blinding. It has that module's register port,
// and the further ports of pk_accelerator_vault. With VAULT = 0 it is pk_accelerator_plain.
`default_nettype none

module pk_accelerator_vault_plain #(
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
    parameter integer ENTROPY_CYCLES = 65536,  // an operation waits so long for the entropy port
    parameter integer VAULT          = 1
) (
    input  wire        clk,
    (* X_INTERFACE_INFO = "xilinx.com:signal:reset:1.0 rst RST",
       X_INTERFACE_PARAMETER = "POLARITY ACTIVE_HIGH" *)
    input  wire        rst,
    output wire        irq,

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
    output wire        read_denied
);
  // The lanes of pk_accelerator_core.
  localparam integer ENGINE_MONTGOMERY = 0, ENGINE_LADDER = 1, ENGINE_KOBLITZ = 2, ENGINE_ADDER = 3;
  localparam integer ENGINE_HASH = 4, PORT_MONTGOMERY = 0, PORT_BINARY = 1, PORT_HASH = 2;
  localparam integer ENGINES = 5, PORTS = 3;
  localparam [2:0] OK = 3'd0;

  /* verilator lint_off WIDTH */  // the names differ in length
  localparam HAS_LADDER = LADDER != "none", HAS_KOBLITZ = KOBLITZ != "none";
  localparam HAS_MONTGOMERY = MONTGOMERY != "none";
  localparam integer FAST_DSPS = 120, LEAN_DSPS = 18;
  localparam integer DSPS = MONTGOMERY == "fast" ? FAST_DSPS : MONTGOMERY == "lean" ? LEAN_DSPS : 0;
  /* verilator lint_on WIDTH */
  localparam HAS_FIELD = HAS_LADDER || HAS_KOBLITZ;
  localparam integer W = (M + 31) / 32 * 32, LONG = ((M + 7) / 8 * 3 / 2 + 5) / 4 * 32;

  // The Montgomery engine's longest curve, which Verilog cannot read from the instance.
  localparam integer FAST_WORD_BYTES = 34, LEAN_WORD_BYTES = 12, P521_BYTES = 66;
  localparam integer WORD_BYTES = DSPS == FAST_DSPS ? FAST_WORD_BYTES : LEAN_WORD_BYTES;
  localparam integer MAX_BYTES = MAX_BITS / 8, MAX_WORDS = MAX_BYTES / WORD_BYTES + 1;
  localparam integer QUARTER_BYTES = (WORD_BYTES << (MAX_WORDS > 4 ? $clog2(MAX_WORDS) - 2 : 0)) - 1;
  localparam integer ROOM_BYTES = QUARTER_BYTES < MAX_BYTES ? QUARTER_BYTES : MAX_BYTES;
  localparam integer CURVE_BYTES =
      !HAS_MONTGOMERY ? 0 : ROOM_BYTES < P521_BYTES ? ROOM_BYTES : P521_BYTES;

  // Part of the register map: see pk_top_registers. Each of the first four is a lane too.
  localparam integer
      CAPABILITIES_MONTGOMERY = 0,   // 1 | The Montgomery engine is there
      CAPABILITIES_LADDER     = 1,   // 1 | The ladder is there
      CAPABILITIES_KOBLITZ    = 2,   // 1 | The Koblitz engine is there
      CAPABILITIES_ADDER      = 3,   // 1 | The point adder is there
      CAPABILITIES_PROTOCOLS  = 4,   // 1 | The Montgomery engine has the operations 19 to 23 and 26 to 28
      CAPABILITIES_FOLD       = 5,   // 1 | It has the fold for P-256
      CAPABILITIES_COMB       = 6,   // 1 | It has the comb
      CAPABILITIES_INVERTER   = 7,   // 1 | It has the inverter
      CAPABILITIES_FIELD      = 8,   // 10 | `M`, or 0 without a binary engine
      CAPABILITIES_SHA2       = 18,  // 1 | The hash engine is there
      CAPABILITIES_CURVE25519 = 19,  // 1 | The Montgomery engine has X25519 and Ed25519's operations
      CAPABILITIES_MAX_BYTES  = 20,  // 10 | `MAX_BITS`/8, or 0 without the Montgomery engine
      CAPABILITIES_DECOMPRESS = 30,  // 1 | The Montgomery engine has `OP_DECOMPRESS`
      CAPABILITIES_VAULT      = 31;  // 1 | The vault is there: blinding, and sealed keys
  localparam [31:0] OF_MONTGOMERY =
      1 << CAPABILITIES_MONTGOMERY | MAX_BYTES << CAPABILITIES_MAX_BYTES | 1 << CAPABILITIES_PROTOCOLS |
      (FOLD != 0 && DSPS == FAST_DSPS && CURVE_BYTES >= 32 ? 1 << CAPABILITIES_FOLD : 0) |
      (CURVE25519 != 0 && CURVE_BYTES >= 32 ? 1 << CAPABILITIES_CURVE25519 : 0) |
      1 << CAPABILITIES_DECOMPRESS |
      (COMB != 0 ? 1 << CAPABILITIES_COMB : 0) | (INVERTER_BYTES != 0 ? 1 << CAPABILITIES_INVERTER : 0);
  localparam [31:0] CAPABILITIES =
      (HAS_MONTGOMERY ? OF_MONTGOMERY : 0) | (SHA2 != 0 ? 1 << CAPABILITIES_SHA2 : 0) |
      (HAS_LADDER ? 1 << CAPABILITIES_LADDER | 1 << CAPABILITIES_ADDER : 0) |
      (HAS_KOBLITZ ? 1 << CAPABILITIES_KOBLITZ : 0) | (HAS_FIELD ? M << CAPABILITIES_FIELD : 0) |
      (VAULT != 0 ? 1 << CAPABILITIES_VAULT : 0);

  /* verilator lint_off UNUSED */  // an engine that is left out reads none of its wires
  wire engine_rst, clear, rd_slot, req_infinity1, req_infinity2, rsp_ready;
  wire [3:0] wr_slot;
  wire [4:0] req_op;
  wire [6:0] wr_index, rd_index;
  wire [31:0] wr_data;
  wire [9:0] req_mod_bytes, req_exp_bytes, req_prime_bytes;
  wire [ENGINES-1:0] engines, req_valid;
  wire [PORTS-1:0] wr_enable;
  wire [W-1:0] secret_k, k, px, py, a_or_l, b_or_qx, qy;
  wire [M-1:0] ladder_x, ladder_y, koblitz_x, koblitz_y, adder_x, adder_y;
  wire koblitz_core_busy, blind;
  wire [W-1:0] random;
  wire [LONG-1:0] long_k;
  /* verilator lint_on UNUSED */
  wire [12:0] rsp_r_bits;
  wire [ENGINES-1:0] req_ready, rsp_valid, rsp_infinity;
  wire [3*ENGINES-1:0] rsp_status;
  wire [PORTS-1:0] too_wide;
  wire [32*PORTS-1:0] rd_data;

  pk_vault_core #(
      .CURVE_BYTES(CURVE_BYTES), .VAULT(VAULT), .KEYS(KEYS), .CHECKS(CHECKS), .ENTROPY_CYCLES(ENTROPY_CYCLES)
  ) core (
      .clk(clk), .rst(rst), .irq(irq), .capabilities(CAPABILITIES),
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

  // An engine with a word port checks its own operands' lengths, and the adder refuses nothing.
  assign {too_wide[PORT_MONTGOMERY], too_wide[PORT_HASH], rsp_infinity[ENGINE_HASH]} = 0;
  assign rsp_status[3*ENGINE_ADDER+:3] = OK;

  generate
    if (VAULT != 0 && (!HAS_MONTGOMERY || SHA2 == 0)) begin : g_check_vault
      ERROR_pk_accelerator_vault_needs_MONTGOMERY_and_SHA2 error ();
    end

    if (!HAS_MONTGOMERY) begin : g_no_montgomery
      assign {req_ready[ENGINE_MONTGOMERY], rsp_valid[ENGINE_MONTGOMERY]} = 0;
      assign {rsp_infinity[ENGINE_MONTGOMERY], rsp_status[3*ENGINE_MONTGOMERY+:3]} = 0;
      assign {rd_data[32*PORT_MONTGOMERY+:32], rsp_r_bits} = 0;
    end else if (DSPS == 0) begin : g_check
      ERROR_pk_accelerator_MONTGOMERY_is_not_fast_lean_or_none error ();
    end else begin : g_montgomery
      pk_montgomery_protocols #(
          .DSPS(DSPS), .MAX_BITS(MAX_BITS), .FOLD(FOLD), .COMB(COMB), .INVERTER_BYTES(INVERTER_BYTES),
          .CURVE25519(CURVE25519), .BLINDING(VAULT), .CHECKS(CHECKS)
      ) montgomery (
          .clk(clk), .rst(engine_rst),
          .wr_enable(wr_enable[PORT_MONTGOMERY]), .wr_slot(wr_slot), .wr_index(wr_index),
          .wr_data(wr_data), .rd_slot(rd_slot), .rd_index(rd_index),
          .rd_data(rd_data[32*PORT_MONTGOMERY+:32]),
          .req_valid(req_valid[ENGINE_MONTGOMERY]), .req_ready(req_ready[ENGINE_MONTGOMERY]),
          .req_op(req_op), .req_mod_bytes(req_mod_bytes), .req_exp_bytes(req_exp_bytes),
          .req_prime_bytes(req_prime_bytes),
          .rsp_valid(rsp_valid[ENGINE_MONTGOMERY]), .rsp_ready(rsp_ready),
          .rsp_status(rsp_status[3*ENGINE_MONTGOMERY+:3]),
          .rsp_infinity(rsp_infinity[ENGINE_MONTGOMERY]), .rsp_r_bits(rsp_r_bits)
      );
    end

    if (SHA2 != 0) begin : g_sha2
      pk_sha2 sha2 (
          .clk(clk), .rst(engine_rst),
          .wr_enable(wr_enable[PORT_HASH]), .wr_slot(wr_slot), .wr_index(wr_index), .wr_data(wr_data),
          .rd_slot(rd_slot), .rd_index(rd_index), .rd_data(rd_data[32*PORT_HASH+:32]),
          .req_valid(req_valid[ENGINE_HASH]), .req_ready(req_ready[ENGINE_HASH]), .req_op(req_op),
          .req_mod_bytes(req_mod_bytes), .req_exp_bytes(req_exp_bytes),
          .req_prime_bytes(req_prime_bytes),
          .rsp_valid(rsp_valid[ENGINE_HASH]), .rsp_ready(rsp_ready),
          .rsp_status(rsp_status[3*ENGINE_HASH+:3])
      );
    end else begin : g_no_sha2
      assign {req_ready[ENGINE_HASH], rsp_valid[ENGINE_HASH], rsp_status[3*ENGINE_HASH+:3]} = 0;
      assign rd_data[32*PORT_HASH+:32] = 0;
    end

    if (HAS_FIELD) begin : g_port
      pk_binary_port #(.M(M), .BLINDING(HAS_LADDER ? VAULT : 0)) port (
          .clk(clk), .for_ladder(engines[ENGINE_LADDER]), .for_koblitz(engines[ENGINE_KOBLITZ]),
          .clear(clear), .wr_enable(wr_enable[PORT_BINARY]), .wr_slot(wr_slot), .wr_index(wr_index),
          .wr_data(wr_data), .too_wide(too_wide[PORT_BINARY]), .rd_slot(rd_slot),
          .rd_index(rd_index), .rd_data(rd_data[32*PORT_BINARY+:32]),
          .secret_k(secret_k), .k(k), .px(px), .py(py), .a_or_l(a_or_l), .b_or_qx(b_or_qx), .qy(qy),
          .ladder_rsp_x(ladder_x), .ladder_rsp_y(ladder_y), .koblitz_rsp_x(koblitz_x),
          .koblitz_rsp_y(koblitz_y), .adder_rsp_x(adder_x), .adder_rsp_y(adder_y),
          .blind(blind), .random(random), .long_k(long_k)
      );
    end else begin : g_no_port
      assign {too_wide[PORT_BINARY], rd_data[32*PORT_BINARY+:32]} = 0;
      assign {secret_k, k, px, py, a_or_l, b_or_qx, qy, blind, random, long_k} = 0;
    end

    if (HAS_LADDER) begin : g_ladder
      pk_ladder_blinded #(.M(M), .PROFILE(LADDER), .BLINDING(VAULT)) ladder (
          .clk(clk), .rst(engine_rst),
          .req_valid(req_valid[ENGINE_LADDER]), .req_ready(req_ready[ENGINE_LADDER]),
          .req_k(secret_k), .req_x(px), .req_y(py), .req_a(a_or_l), .req_b(b_or_qx),
          .req_blind(blind), .req_random(random), .req_long_k(long_k),
          .rsp_valid(rsp_valid[ENGINE_LADDER]), .rsp_ready(rsp_ready),
          .rsp_status(rsp_status[3*ENGINE_LADDER+:3]), .rsp_infinity(rsp_infinity[ENGINE_LADDER]),
          .rsp_x(ladder_x), .rsp_y(ladder_y)
      );
      pk_point_adder #(.M(M)) adder (
          .clk(clk), .rst(engine_rst),
          .req_valid(req_valid[ENGINE_ADDER]), .req_ready(req_ready[ENGINE_ADDER]),
          .req_x1(px[M-1:0]), .req_y1(py[M-1:0]), .req_infinity1(req_infinity1),
          .req_x2(b_or_qx[M-1:0]), .req_y2(qy[M-1:0]), .req_infinity2(req_infinity2),
          .req_a(a_or_l[M-1:0]), .rsp_valid(rsp_valid[ENGINE_ADDER]), .rsp_ready(rsp_ready),
          .rsp_infinity(rsp_infinity[ENGINE_ADDER]), .rsp_x(adder_x), .rsp_y(adder_y)
      );
    end else begin : g_no_ladder
      assign {req_ready[ENGINE_LADDER], rsp_valid[ENGINE_LADDER], rsp_infinity[ENGINE_LADDER]} = 0;
      assign {req_ready[ENGINE_ADDER], rsp_valid[ENGINE_ADDER], rsp_infinity[ENGINE_ADDER]} = 0;
      assign {rsp_status[3*ENGINE_LADDER+:3], ladder_x, ladder_y, adder_x, adder_y} = 0;
    end

    if (HAS_KOBLITZ) begin : g_koblitz
      pk_koblitz #(.M(M), .PROFILE(KOBLITZ), .RECODING(RECODING)) koblitz (
          .clk(clk), .rst(engine_rst),
          .req_valid(req_valid[ENGINE_KOBLITZ]), .req_ready(req_ready[ENGINE_KOBLITZ]),
          .req_k(k), .req_l(a_or_l), .req_px(px), .req_py(py), .req_qx(b_or_qx), .req_qy(qy),
          .rsp_valid(rsp_valid[ENGINE_KOBLITZ]), .rsp_ready(rsp_ready),
          .rsp_status(rsp_status[3*ENGINE_KOBLITZ+:3]), .rsp_infinity(rsp_infinity[ENGINE_KOBLITZ]),
          .rsp_x(koblitz_x), .rsp_y(koblitz_y), .core_busy(koblitz_core_busy)
      );
    end else begin : g_no_koblitz
      assign {req_ready[ENGINE_KOBLITZ], rsp_valid[ENGINE_KOBLITZ], rsp_infinity[ENGINE_KOBLITZ]} = 0;
      assign {rsp_status[3*ENGINE_KOBLITZ+:3], koblitz_x, koblitz_y, koblitz_core_busy} = 0;
    end
  endgenerate
endmodule

`default_nettype wire
