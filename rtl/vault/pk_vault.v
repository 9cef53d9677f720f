// The vault: sealed keys, their derivation from the device's secret, and the random bits of all
// blinding. docs/vault.md explains it.
//
// To the accelerator's sequencer it is one more engine, with the ports of pk_montgomery. It computes
// nothing itself: while `drives` is high it has the other engines' ports, and runs a fixed program
// on them. `abort` ends a request, and keeps the keys. `rst` drops them, and lifts the lock.
//
// The constants VAULT_ and CODE_ are part of the register map: see pk_top_registers.
`default_nettype none

module pk_vault #(
    parameter integer KEYS           = 12,    // 0 to 12
    parameter integer CHECKS         = 1,
    parameter integer ENTROPY_CYCLES = 65536  // a request waits so long for the entropy port
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         abort,
    input  wire [255:0] device_secret,
    input  wire         entropy_valid,
    output wire         entropy_ready,
    input  wire [ 31:0] entropy_data,
    input  wire [  9:0] field_bits,     // of the ladder, or 0

    input  wire         wr_enable,
    input  wire [  3:0] wr_slot,
    input  wire [  6:0] wr_index,
    input  wire [ 31:0] wr_data,
    input  wire         rd_slot,
    input  wire [  6:0] rd_index,
    output wire [ 31:0] rd_data,        // 0 unless a response says that all went well
    input  wire         req_valid,
    output wire         req_ready,
    input  wire [  4:0] req_op,
    input  wire [  9:0] req_mod_bytes, req_exp_bytes, req_prime_bytes,
    output wire         rsp_valid,
    input  wire         rsp_ready,
    output wire [  3:0] rsp_code,
    output reg          rsp_infinity,
    output reg  [ 31:0] state,          // REG_VAULT
    output wire [ 31:0] receipt,
    output wire [  1:0] phase,          // bit 0: it derives a nonce; bit 1: it checks a signature

    // The engines, with a bit each: the Montgomery engine, the hash engine, the ladder.
    output wire         drives,
    output wire         engine_rst,
    output wire [  2:0] engine,         // which has the request, the response and `engine_rd_data`
    output wire [  2:0] engine_wr_enable,
    output wire [  3:0] engine_wr_slot,
    output wire [  6:0] engine_wr_index,
    output wire [ 31:0] engine_wr_data,
    output wire         engine_rd_slot,
    output wire [  6:0] engine_rd_index,
    input  wire [ 31:0] engine_rd_data,
    output wire         engine_req_valid,
    input  wire         engine_req_ready,
    output wire [  4:0] engine_op,
    output wire [  9:0] engine_mod_bytes, engine_exp_bytes, engine_prime_bytes,
    input  wire         engine_rsp_valid,
    output wire         engine_rsp_ready,
    input  wire [  2:0] engine_status,
    input  wire         engine_infinity
);
  localparam integer
      VAULT_SEALED  = 0,   // 12 | A bit for each key that is sealed
      VAULT_KEYS    = 16,  // 4 | How many keys it can hold
      VAULT_LOCKED  = 24,  // 1 | Derivation is shut off until a reset
      VAULT_ENTROPY = 25,  // 1 | The entropy port has given the bits for one operation
      VAULT_CHECKS  = 26;  // 1 | Sealed signatures are checked
  /* verilator lint_off UNUSEDPARAM */  // the microprogram gives them
  localparam [3:0]
      CODE_SEALED     = 4'd10,  // No key is sealed there for this use, this curve and this pass; or
                                // a new key's place is taken
      CODE_NO_ENTROPY = 4'd11,  // The entropy port has given too few fresh bits
      CODE_FAULT      = 4'd12,  // A sealed signature has failed its check
      CODE_LOCKED     = 4'd13;  // Derivation is shut off
  /* verilator lint_on UNUSEDPARAM */

  // ucode/vault/instruction.h has the same spaces and registers.
  localparam [2:0] MONTGOMERY = 3'd2, HASH = 3'd3, LADDER = 3'd4, SUM = 3'd5, RECEIPT = 3'd6,
                   REGISTER = 3'd7;
  localparam [2:0] ED25519_KEY = 3'd3, X25519_KEY = 3'd4, RSA_KEY = 3'd5;
  localparam [3:0] SLOT_OF_HANDLE = 4'd0, SLOT_OF_DOM = 4'd2;
  localparam integer PATIENCE_BITS = $clog2(ENTROPY_CYCLES + 2);

  generate
    if (KEYS < 0 || KEYS > 12) begin : g_check
      ERROR_pk_vault_KEYS_outside_0_to_12 error ();
    end
  endgenerate

  wire busy, succeeds, move, wipe, moved, write, reads_entropy, has_entropy;
  wire uses, shows, creates, destroys, derives, bad_use, in_first_pass, in_second_pass, locked;
  wire [1:0] outcome;
  wire [2:0] from, to;
  wire [8:0] words;
  wire [10:0] from_address, to_address, write_address;
  /* verilator lint_off UNUSEDSIGNAL */  // its top is the memory's alone
  wire [10:0] read_address;
  /* verilator lint_on UNUSEDSIGNAL */
  wire [11:0] sealed;
  wire [31:0] entropy_word, write_word;
  wire accepts = req_valid && req_ready, stop = rst || abort;
  wire shows_result = rsp_valid && rsp_code == 0;

  // The request, and what the microprogram keeps beside its memory.
  reg [4:0] op_q, kind_q;
  reg [8:0] handle_q;
  reg [14:0] dom_q;  // the flag and the length of Ed25519's context, as they were written
  reg [9:0] mod_q, exp_q, prime_q, blinded_q;
  reg [31:0] sum_q, receipt_q, register_word_q, result_word_q;
  reg [PATIENCE_BITS-1:0] patience_q;
  assign receipt = shows_result || req_ready ? receipt_q : 32'd0;

  always @(posedge clk) begin
    if (wr_enable && !busy && wr_slot == SLOT_OF_HANDLE && wr_index == 0) handle_q <= wr_data[8:0];
    if (wr_enable && !busy && wr_slot == SLOT_OF_DOM && wr_index == 7'd8) dom_q <= wr_data[15:1];
    if (write && to == SUM) sum_q <= sum_q ^ write_word;
    if (write && to == RECEIPT) receipt_q <= receipt_q ^ write_word;
    if (write && to == REGISTER && write_address[0]) kind_q <= write_word[4:0];
    if (write && to == REGISTER && !write_address[0]) {prime_q, exp_q, mod_q} <= write_word[29:0];
    if (patience_q != 0) patience_q <= patience_q - 1'b1;
    if (engine_rsp_valid && !engine_rsp_ready) rsp_infinity <= engine_infinity;
    if (accepts) begin
      {op_q, prime_q, exp_q, mod_q} <= {req_op, req_prime_bytes, req_exp_bytes, req_mod_bytes};
      patience_q <= ENTROPY_CYCLES[PATIENCE_BITS-1:0];
    end
    // The receipt of a signature that was refused or cut short would show a part of it.
    if (accepts || stop || rsp_valid && !shows_result) {sum_q, receipt_q} <= 64'd0;
    if (rst) handle_q <= 9'd0;

    blinded_q <= mod_q + (mod_q >> 1) + 10'd2;
    result_word_q <= engine_rd_data;
    case (read_address[2:0])
      3'd0:    register_word_q <= {22'd0, mod_q};
      3'd1:    register_word_q <= {27'd0, handle_q[8:4]};
      3'd2:    register_word_q <= {2'd0, prime_q, exp_q, mod_q};
      3'd3:    register_word_q <= {23'd0, handle_q};
      default: register_word_q <= sum_q;
    endcase

    state                <= 32'd0;
    state[VAULT_SEALED+:12] <= sealed;
    state[VAULT_KEYS+:4] <= KEYS[3:0];
    state[VAULT_LOCKED]  <= locked;
    state[VAULT_ENTROPY] <= has_entropy;
    state[VAULT_CHECKS]  <= CHECKS != 0;
  end

  // In the order of instruction.h, from the last.
  reg differs_q, gathering_q, bad_dom_q, not_field_q, not_32_bytes_q, curve_misfit_q, rsa_misfit_q;
  wire [9:0] field_bytes = field_bits + 10'd7 >> 3;
  always @(posedge clk) begin
    differs_q      <= sum_q != 0;
    gathering_q    <= !has_entropy && patience_q != 0;
    bad_dom_q      <= exp_q != 0 && (dom_q[6:0] != 0 || exp_q != {2'd0, dom_q[14:7]} + 10'd34);
    not_field_q    <= field_bits == 0 || mod_q != field_bytes;
    not_32_bytes_q <= mod_q != 10'd32;
    curve_misfit_q <= mod_q > 10'd72;
    rsa_misfit_q   <= exp_q > 10'd64 || prime_q > 10'd288;
  end
  wire [31:0] conditions = {
    9'd0, kind_q[2:0] == RSA_KEY, CHECKS != 0, rsa_misfit_q, curve_misfit_q, not_32_bytes_q, not_field_q, bad_dom_q,
    kind_q[2:0] == X25519_KEY, kind_q[2:0] == ED25519_KEY, kind_q[4], kind_q[3],
    rsp_infinity, differs_q, has_entropy, gathering_q,
    in_second_pass, in_first_pass, bad_use, derives, creates, shows, uses, 1'b1
  };

  pk_vault_sequencer #(.CHECKS(CHECKS)) sequencer (
      .clk(clk), .rst(stop), .req_valid(req_valid), .req_ready(req_ready), .req_op(req_op),
      .rsp_valid(rsp_valid), .rsp_ready(rsp_ready), .rsp_code(rsp_code), .busy(busy),
      .succeeds(succeeds), .outcome(outcome), .phase(phase), .conditions(conditions),
      .mod_bytes(mod_q), .exp_bytes(exp_q), .prime_bytes(prime_q), .blinded_bytes(blinded_q),
      .hash(handle_q[5:4]), .move(move), .wipe(wipe), .words(words), .from(from), .to(to),
      .from_address(from_address), .to_address(to_address), .moved(moved),
      .drives(drives), .engine(engine), .engine_req_valid(engine_req_valid),
      .engine_req_ready(engine_req_ready), .engine_op(engine_op),
      .engine_mod_bytes(engine_mod_bytes), .engine_exp_bytes(engine_exp_bytes),
      .engine_prime_bytes(engine_prime_bytes), .engine_rsp_valid(engine_rsp_valid),
      .engine_rsp_ready(engine_rsp_ready), .engine_status(engine_status), .engine_rst(engine_rst)
  );

  pk_vault_keys #(.KEYS(KEYS)) keys (
      .clk(clk), .rst(rst), .abort(abort), .accepts(accepts), .busy(busy), .op(op_q),
      .handle(handle_q[6:0]), .succeeds(succeeds), .outcome(outcome), .uses(uses), .shows(shows),
      .creates(creates), .destroys(destroys), .derives(derives), .bad_use(bad_use),
      .in_first_pass(in_first_pass), .in_second_pass(in_second_pass), .sealed(sealed),
      .locked(locked)
  );

  pk_vault_entropy entropy (
      .clk(clk), .rst(rst), .entropy_valid(entropy_valid), .entropy_ready(entropy_ready),
      .entropy_data(entropy_data), .full(has_entropy), .read(reads_entropy),
      .index(read_address[2:0]), .word(entropy_word)
  );

  pk_vault_mover #(.KEYS(KEYS)) mover (
      .clk(clk), .rst(stop), .busy(busy), .shows_result(shows_result), .wr_enable(wr_enable),
      .wr_slot(wr_slot), .wr_index(wr_index), .wr_data(wr_data), .rd_slot(rd_slot),
      .rd_index(rd_index), .rd_data(rd_data), .start(move), .wipe(wipe), .words(words),
      .from(from), .to(to), .from_address(from_address), .to_address(to_address), .done(moved),
      .key(handle_q[3:0]), .uses(uses), .shows(shows), .creates(creates), .destroys(destroys),
      .derives(derives), .device_secret(device_secret), .address_0(read_address),
      .reads_entropy(reads_entropy), .entropy_word(entropy_word), .register_word(register_word_q),
      .result_word(result_word_q), .write(write), .write_address(write_address),
      .write_word(write_word)
  );

  assign engine_wr_enable = {to == LADDER, to == HASH, to == MONTGOMERY} & {3{write}};
  assign {engine_wr_slot, engine_wr_index, engine_wr_data} = {write_address, write_word};
  assign {engine_rd_slot, engine_rd_index} = read_address[7:0];
endmodule

`default_nettype wire
