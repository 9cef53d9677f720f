// All of pk_accelerator_plain but its engines: the registers, the memories and the sequencer.
//
// It names no engine in its ports. Each engine has a lane of the handshakes, and moves its numbers
// through a lane of the word ports, which the binary engines share. An engine's lane is
// never looked at unless `capabilities` has its bit. The hash engine needs ENGINES = 5 and PORTS = 3,
// and the vault 6 and 4.
//
// Every output to the engines comes from registers.
`default_nettype none

module pk_accelerator_core #(
    parameter integer ENGINES     = 4,
    parameter integer PORTS       = 2,
    parameter integer CURVE_BYTES = 66  // what REG_CURVE_BYTES reads
) (
    input  wire        clk,
    input  wire        rst,
    output wire        irq,
    input  wire [31:0] capabilities,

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
    output wire [  ENGINES-1:0] engines,         // those that the step uses
    output wire [  ENGINES-1:0] req_valid,
    input  wire [  ENGINES-1:0] req_ready,
    input  wire [  ENGINES-1:0] rsp_valid,
    input  wire [3*ENGINES-1:0] rsp_status,
    input  wire [  ENGINES-1:0] rsp_infinity,

    // A lane for each word port.
    output wire [    PORTS-1:0] wr_enable,
    input  wire [    PORTS-1:0] too_wide,        // what was written since `clear` does not fit
    input  wire [ 32*PORTS-1:0] rd_data,         // one cycle after `rd_index`

    // Of the vault. They may stay open without one.
    input  wire                 vault_refuses,   // the fourth bit of its status
    input  wire [          1:0] vault_phase,
    input  wire [         31:0] vault_state, vault_receipt
);
  localparam integer ENGINE_MONTGOMERY = 0, ENGINE_LADDER = 1, ENGINE_KOBLITZ = 2, ENGINE_ADDER = 3;
  localparam integer ENGINE_HASH = 4, PORT_MONTGOMERY = 0, PORT_BINARY = 1, PORT_HASH = 2;
  localparam integer ENGINE_SEALED = 5, PORT_SEALED = 3, VAULT = ENGINES > ENGINE_SEALED ? 1 : 0;
  localparam integer SHA2_BIT = 18;  // of the capabilities. Each other engine's bit is its lane

  wire start, abort, zeroize, busy, finishes, zeroized, infinity, engine_works, for_nonce;
  wire [3:0] program_write_bytes, slot_write_bytes, code;
  wire [4:0] step;
  wire [31:0] slot_word, bus_seal, write_only, barred, at_infinity, program_word;

  pk_top_registers #(.CURVE_BYTES(CURVE_BYTES), .VAULT(VAULT)) registers (
      .clk(clk), .rst(rst), .irq(irq),
      .write(write), .write_address(write_address), .write_data(write_data),
      .write_strobes(write_strobes), .write_denied(write_denied),
      .read(read), .read_address(read_address), .read_data(read_data), .read_denied(read_denied),
      .program_write_bytes(program_write_bytes), .slot_write_bytes(slot_write_bytes),
      .slot_word(slot_word), .seal(bus_seal), .write_only(write_only),
      .start(start), .abort(abort), .zeroize(zeroize), .slots_busy(busy), .finishes(finishes),
      .zeroized(zeroized), .code(code), .step(step), .infinity(infinity),
      .engine_works(engine_works), .for_nonce(for_nonce || VAULT != 0 && vault_phase[0]),
      .for_checks(vault_phase[1]), .capabilities(capabilities), .r_bits(rsp_r_bits),
      .vault_state(vault_state), .vault_receipt(vault_receipt)
  );

  wire [6:0] program_address;

  pk_top_ram #(.ADDRESS_BITS(7)) steps (
      .clk(clk), .write_bytes(program_write_bytes), .write_address(write_address[8:2]),
      .write_data(write_data), .read_address(program_address), .read_data(program_word)
  );

  wire slot_write, seal, bar, unseal, lift;
  wire [11:0] slot_read_address, slot_write_address;

  pk_top_slots slots (
      .clk(clk), .rst(rst), .busy(busy), .word(slot_word), .write_only(write_only),
      .barred(barred), .at_infinity(at_infinity),
      .bus_write_bytes(slot_write_bytes), .bus_write_address(write_address[13:2]),
      .bus_write_data(write_data), .bus_read_address(read_address[13:2]), .bus_seal(bus_seal),
      .write(slot_write), .write_address(slot_write_address), .write_data(wr_data),
      .read_address(slot_read_address), .seal(seal), .bar(bar), .unseal(unseal), .lift(lift),
      .infinity(infinity)
  );

  // The word port that serves the step's engine.
  wire [PORTS-1:0] ports;
  assign ports[PORT_MONTGOMERY] = engines[ENGINE_MONTGOMERY];
  assign ports[PORT_BINARY] =
      engines[ENGINE_LADDER] || engines[ENGINE_KOBLITZ] || engines[ENGINE_ADDER];

  wire [ENGINES-1:0] present;
  assign present[ENGINE_ADDER:0] = capabilities[ENGINE_ADDER:0];
  generate
    if (ENGINES > ENGINE_HASH) begin : g_hash
      assign present[ENGINE_HASH] = capabilities[SHA2_BIT];
      assign ports[PORT_HASH] = engines[ENGINE_HASH];
    end
    if (VAULT != 0) begin : g_vault
      assign present[ENGINE_SEALED] = 1'b1;
      assign ports[PORT_SEALED] = engines[ENGINE_SEALED];
    end
  endgenerate

  wire writes_operand;
  assign wr_enable = ports & {PORTS{writes_operand}};

  reg [32*PORTS-1:0] rd_data_q;  // as late as a slot's word
  always @(posedge clk) rd_data_q <= rd_data;

  // Without an engine, nothing looks at these.
  reg [31:0] result_word;
  reg [2:0] status;
  integer lane;
  always @* begin
    result_word = rd_data_q[32*(PORTS-1)+:32];
    for (lane = 0; lane < PORTS - 1; lane = lane + 1) begin
      if (ports[lane]) result_word = rd_data_q[32*lane+:32];
    end
    status = rsp_status[2:0];
    for (lane = 1; lane < ENGINES; lane = lane + 1) begin
      if (engines[lane]) status = rsp_status[3*lane+:3];
    end
  end

  pk_top_sequencer #(.ENGINES(ENGINES)) sequencer (
      .clk(clk), .rst(rst), .start(start), .abort(abort), .zeroize(zeroize),
      .finishes(finishes), .zeroized(zeroized), .code(code), .step(step), .infinity(infinity),
      .engine_works(engine_works), .for_nonce(for_nonce),
      .program_address(program_address), .program_word(program_word),
      .slot_read_address(slot_read_address), .slot_word(slot_word), .slot_write(slot_write),
      .slot_write_address(slot_write_address), .seal(seal), .bar(bar), .unseal(unseal), .lift(lift),
      .write_only(write_only), .barred(barred), .at_infinity(at_infinity),
      .present(present), .engine_rst(engine_rst), .engines(engines),
      .clear(clear), .wr_enable(writes_operand), .wr_slot(wr_slot), .wr_index(wr_index),
      .wr_data(wr_data), .too_wide((too_wide & ports) != 0),
      .rd_slot(rd_slot), .rd_index(rd_index), .rd_data(result_word),
      .req_valid(req_valid), .req_ready(req_ready), .req_op(req_op), .mod_bytes(req_mod_bytes),
      .exp_bytes(req_exp_bytes), .prime_bytes(req_prime_bytes),
      .p_at_infinity(req_infinity1), .q_at_infinity(req_infinity2),
      .rsp_valid(rsp_valid), .rsp_ready(rsp_ready), .rsp_status({VAULT != 0 && engines[ENGINES-1] && vault_refuses, status}),
      .rsp_infinity((rsp_infinity & engines) != 0)
  );
endmodule

`default_nettype wire
