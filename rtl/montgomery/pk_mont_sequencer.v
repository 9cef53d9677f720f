// Runs the microprogram of one request. Arithmetic instructions go to the datapath, up to one each
// cycle; the others take two cycles or more, and run here while the datapath works on.
//
// ucode/montgomery/format.cpp has the same fields, and instruction.h says what each instruction does.
`default_nettype none

module pk_mont_sequencer #(
    parameter integer WORD_BYTES       = 34,
    parameter integer LANE             = 2,
    parameter integer INDEX_BITS       = 4,
    parameter integer MAX_BYTES        = 512,
    parameter integer CURVE_BYTES      = 66,
    parameter integer FOLD             = 1,
    parameter integer COMB             = 1,
    parameter integer SECOND_COMB      = 1,   // see pk_mont_operands
    parameter integer CURVE25519       = 1,
    parameter integer INVERTER_BYTES   = 72,
    parameter integer ROM_ADDRESS_BITS = 12,  // `make ucode` writes pk_mont_rom for this default
    parameter integer BLINDING         = 0,   // 1 adds the second page, pk_mont_blinding_rom
    parameter integer CHECKS           = 1
) (
    input  wire                  clk,
    input  wire                  rst,
    input  wire                  req_valid,
    output wire                  req_ready,
    input  wire [           4:0] req_op,
    input  wire [           9:0] req_mod_bytes, req_exp_bytes, req_prime_bytes,
    output reg                   rsp_valid,
    input  wire                  rsp_ready,
    output reg  [           2:0] rsp_status,
    output reg                   rsp_infinity,
    output wire [          12:0] r_bits,
    output reg                   busy,
    output reg  [INDEX_BITS-1:0] top,

    // To pk_mont_datapath, with b and d by way of pk_mont_operands.
    output wire                  issue,
    input  wire                  issue_ready,
    input  wire                  idle,
    input  wire                  carry,
    output wire [           1:0] shape, write_when,
    output wire [           6:0] a, c,
    output wire [           8:0] b, d,
    output wire                  fold, square, twice, a_is_k, b_is_one, has_c, subtract, test,
    output wire [           3:0] distance_ab, distance_c,
    output wire [          19:0] indices,
    output wire [           6:0] entry, parent,

    // To pk_mont_mover, whose variable is d, and to pk_mont_inverter.
    output reg                   load, store, erase, invert,
    output reg                   erasing,
    output reg                   with_inverter,  // the move is to or from there, and not a slot
    output reg                   from_constant, masks, clamps,
    output wire [          12:0] move_address,
    output reg  [          10:0] bytes,          // the length that the instruction names
    output wire                  move_wide,
    input  wire                  move_done,
    input  wire                  inverting,
    input  wire [    8*LANE-1:0] slot_lane
);
  localparam [4:0] JUMP = 5'd0, CALL = 5'd1, RETURN = 5'd2, FINISH = 5'd3, LENGTH = 5'd4,
                   LOAD = 5'd5, STORE = 5'd6, ERASE = 5'd7, SCAN = 5'd8, ADVANCE = 5'd9,
                   FETCH = 5'd10, SET_INDEX = 5'd11, ADD_INDEX = 5'd12, SOURCE = 5'd13,
                   RESCAN = 5'd14, NEXT_ENTRY = 5'd15, KEEP = 5'd16, FORGET = 5'd17,
                   RECALL = 5'd18, INVERT = 5'd19, AWAIT = 5'd20;
  localparam [4:0] MORE_DIGITS = 5'd5, NO_MORE_DIGITS = 5'd6;
  localparam [1:0] MOD = 2'd0, EXP = 2'd1, PRIME = 2'd2;  // and 3, twice the modulus's length
  localparam [1:0] CONSTANT = 2'd1, MASKED = 2'd2, CLAMPED = 2'd3;  // in place of a LOAD's condition
  localparam [1:0] LOW = 2'd1, FULL = 2'd2;
  localparam [2:0] FIXED = 3'd1, MASK = 3'd2, BLINDED = 3'd3, BLINDED_PRIME = 3'd4;  // in a target
  localparam [4:0] BLIND = 5'd12;  // the operation that blinds the next
  // The bits of an argument: of LOAD and STORE, and of FINISH.
  localparam integer WIDE = 2, INVERTER = 3, INFINITY_IF_CARRY = 3;

  // The instruction in `ir_q`. Its top bit says which of two sets of fields lies at its low end.
  localparam integer PC = ROM_ADDRESS_BITS;
  localparam integer ARITHMETIC_BITS = 53, CONTROL_BITS = 28 + 2 * PC;
  localparam integer INSTRUCTION_BITS =
      1 + (CONTROL_BITS > ARITHMETIC_BITS ? CONTROL_BITS : ARITHMETIC_BITS);

  reg [INSTRUCTION_BITS-1:0] ir_q;
  reg ir_valid_q, rom_valid_q;

  wire control = ir_q[INSTRUCTION_BITS-1];

  wire variant, negative;
  wire [1:0] signed_by, signs;
  assign {signed_by, twice, b_is_one, a_is_k, variant, test, negative, has_c, write_when, shape,
          distance_c, distance_ab, c, b, a, d} = ir_q[ARITHMETIC_BITS-1:0];
  assign fold = variant && shape == LOW;
  assign square = variant && shape == FULL;
  assign subtract = negative ^ (signed_by[0] && signs[0] || signed_by[1] && signs[1]);
  assign issue = ir_valid_q && !control && issue_ready;

  wire drain;
  wire [4:0] opcode, condition;
  wire [3:0] argument, slot;
  wire [PC-1:0] return_address, target;
  assign {drain, opcode, condition, return_address, target, argument, slot} =
      ir_q[CONTROL_BITS-1:9];  // above d, which both sets have

  // The request's lengths.
  reg [9:0] mod_bytes_q, exp_bytes_q, prime_bytes_q;
  reg mod_empty_q, mod_too_long_q, exp_misfit_q, curve_too_long_q, no_inverter_q, not_32_bytes_q;
  reg [1:0] prime_misfit_q;
  reg [9:0] mask_bytes_q, blinded_prime_bytes_q;
  reg [10:0] blinded_bytes_q;
  reg unblindable_q;
  /* verilator lint_off UNUSEDSIGNAL */  // only their signs: a carry chain compares sooner than LUTs
  wire [11:0] below_whole = {2'd0, mod_bytes_q} - {2'd0, prime_bytes_q};
  wire [11:0] above_half = {1'b0, prime_bytes_q, 1'b0} - {2'd0, mod_bytes_q};
  /* verilator lint_on UNUSEDSIGNAL */

  always @(posedge clk) begin
    if (req_ready) begin
      mod_bytes_q   <= req_mod_bytes;
      exp_bytes_q   <= req_exp_bytes;
      prime_bytes_q <= req_prime_bytes;
    end
    mod_empty_q <= mod_bytes_q == 0;
    mod_too_long_q <= mod_bytes_q > MAX_BYTES[9:0];
    exp_misfit_q <= exp_bytes_q == 0 || exp_bytes_q > MAX_BYTES[9:0];
    prime_misfit_q <= {below_whole[11], above_half[11]};
    curve_too_long_q <= mod_bytes_q > CURVE_BYTES[9:0];
    no_inverter_q <= mod_bytes_q > INVERTER_BYTES[9:0];
    not_32_bytes_q <= mod_bytes_q != 10'd32;
    case (argument[1:0])
      MOD:     bytes <= {1'b0, mod_bytes_q};
      EXP:     bytes <= {1'b0, exp_bytes_q};
      PRIME:   bytes <= {1'b0, prime_bytes_q};
      default: bytes <= {mod_bytes_q, 1'b0};
    endcase

    unblindable_q <= mod_bytes_q < 10'd20 || prime_bytes_q > 10'd504;
    mask_bytes_q <= (mod_bytes_q >> 1) + 10'd2;
    blinded_bytes_q <= {1'b0, mod_bytes_q} + {1'b0, mask_bytes_q};
    blinded_prime_bytes_q <= prime_bytes_q + 10'd8;
    if (BLINDING != 0) begin
      case (target[2:0])
        FIXED:         bytes <= {4'd0, target[9:3]};
        MASK:          bytes <= {1'b0, mask_bytes_q};
        BLINDED:       bytes <= blinded_bytes_q;
        BLINDED_PRIME: bytes <= {1'b0, blinded_prime_bytes_q};
        default:       ;
      endcase
    end
  end

  // A control instruction `begins`. A branch acts in the next cycle, which is its `ends_q`. Any other
  // sends its command in that cycle, and is `running_q` until it completes.
  reg running_q, ends_q, branches_q, holds_q, finishing_q, brief_q;
  reg moving_q, fetching_q, measuring_q, awaiting_q;
  reg source_q, scan_q, rescan_q, advance_q, fetch_q, set_index_q, add_index_q, next_entry_q;
  reg keep_q, forget_q, recall_q, length_q, calls_q, returns_q;
  reg [9:0] r_bytes_q;   // of top + 1 words
  reg [11:0] missing_q;  // the length that LENGTH names, less those
  wire fetched;

  wire begins = ir_valid_q && control && !running_q && !ends_q && (idle || !drain);
  wire branch = opcode == JUMP || opcode == CALL || opcode == RETURN || opcode == FINISH;
  wire moves = opcode == LOAD || opcode == STORE || opcode == ERASE;
  wire long_enough = missing_q[11];  // so that R is at least 256 times the modulus
  wire completes = brief_q || moving_q && move_done || fetching_q && fetched ||
                   measuring_q && long_enough || awaiting_q && !inverting;
  wire jumps = branches_q && holds_q, finishes = finishing_q && holds_q;

  always @(posedge clk) begin
    running_q   <= begins ? !branch : running_q && !completes;
    ends_q      <= begins ? branch : running_q && completes;
    branches_q  <= begins && branch && opcode != FINISH;
    finishing_q <= opcode == FINISH;
    calls_q     <= opcode == CALL;
    returns_q   <= opcode == RETURN;
    brief_q     <= begins && !branch && !moves && opcode != LENGTH && opcode != FETCH && opcode != AWAIT;
    moving_q    <= begins && moves || moving_q && !completes;
    fetching_q  <= begins && opcode == FETCH || fetching_q && !completes;
    measuring_q <= (length_q || measuring_q) && !completes;
    awaiting_q  <= begins && opcode == AWAIT || awaiting_q && !completes;
    erasing     <= erase || erasing && !move_done;

    {length_q, load, store, erase, invert} <= {
      opcode == LENGTH, opcode == LOAD, opcode == STORE, opcode == ERASE, opcode == INVERT
    };
    {source_q, scan_q, rescan_q, advance_q, fetch_q} <= {
      opcode == SOURCE, opcode == SCAN, opcode == RESCAN, opcode == ADVANCE, opcode == FETCH
    };
    {set_index_q, add_index_q, next_entry_q} <= {
      opcode == SET_INDEX, opcode == ADD_INDEX, opcode == NEXT_ENTRY
    };
    {keep_q, forget_q, recall_q} <= {opcode == KEEP, opcode == FORGET, opcode == RECALL};
    if (!begins || rst) begin  // by the registers' resets, since `begins` comes late
      {finishing_q, length_q, load, store, erase, invert, keep_q, forget_q, recall_q} <= 0;
      {source_q, scan_q, rescan_q, advance_q, fetch_q, set_index_q, add_index_q, next_entry_q} <= 0;
    end

    with_inverter <= INVERTER_BYTES != 0 && moves && argument[INVERTER];
    from_constant <= CURVE25519 != 0 && opcode == LOAD && condition[1:0] == CONSTANT;
    masks <= CURVE25519 != 0 && (condition[1:0] == MASKED || condition[1:0] == CLAMPED);
    clamps <= CURVE25519 != 0 && condition[1:0] == CLAMPED;

    if (rst) begin
      {running_q, ends_q, branches_q, brief_q, erasing} <= 0;
      {moving_q, fetching_q, measuring_q, awaiting_q} <= 0;
    end

    missing_q <= (length_q ? {1'b0, bytes} : missing_q) - WORD_BYTES[11:0];

    // ZEROIZE sets no length of its own, and may be the first request.
    if (rst || length_q) begin
      top       <= {INDEX_BITS{1'b0}};
      r_bytes_q <= WORD_BYTES[9:0];
    end else if (measuring_q && !long_enough) begin
      top       <= top + 1'b1;
      r_bytes_q <= r_bytes_q + WORD_BYTES[9:0];
    end
  end

  wire index_zero, more_digits, old_table, old_tooth, more_entries, beyond_field, kept, folds;
  wire [12:0] digit_address;

  pk_mont_digits #(.LANE(LANE), .COMB(COMB)) digits (
      .clk(clk), .busy(busy), .source(source_q), .scan(scan_q), .rescan(rescan_q),
      .advance(advance_q), .fetch(fetch_q), .set_index(set_index_q), .add_index(add_index_q),
      .next_entry(next_entry_q), .argument(argument), .slot(slot), .bytes(bytes[9:0]),
      .fetching(fetching_q), .fetched(fetched),
      .address(digit_address), .lane(slot_lane), .indices(indices),
      .signs(signs), .entry(entry), .parent(parent), .index_zero(index_zero),
      .more_digits(more_digits), .old_table(old_table), .old_tooth(old_tooth),
      .more_entries(more_entries), .beyond_field(beyond_field)
  );
  pk_mont_contexts contexts (
      .clk(clk), .clear(rst || erase), .keep(keep_q), .forget(forget_q), .recall(recall_q),
      .which(slot), .bytes(bytes[9:0]), .kept(kept), .folds(folds)
  );

  assign move_address = load || store || erase ? {slot, 9'd0} : digit_address;
  assign move_wide = argument[WIDE];
  assign r_bits = {r_bytes_q, 3'd0};

  wire [15:0] r_bits_padded = {3'd0, r_bits};
  reg r_bit_clear_q, one_word_q, combs_apart_q;

  // In the order of instruction.h, from the last.
  wire [31:0] conditions = {
    2'd0, {CHECKS == 0, beyond_field, unblindable_q} & {3{BLINDING != 0}},
    combs_apart_q, not_32_bytes_q, CURVE25519 == 0,
    more_entries, old_tooth, old_table, no_inverter_q, COMB == 0, FOLD == 0,
    folds && FOLD != 0, one_word_q, !kept, kept, carry,
    curve_too_long_q, |prime_misfit_q, exp_misfit_q, mod_too_long_q, mod_empty_q, r_bit_clear_q,
    !more_digits, more_digits, !index_zero, index_zero, !carry, carry, 1'b1
  };
  wire holds = conditions[condition];

  always @(posedge clk) begin
    r_bit_clear_q <= !r_bits_padded[indices[3:0]];
    one_word_q    <= top == 0;
    combs_apart_q <= SECOND_COMB != 0 && top >> $clog2(SECOND_COMB) == 0;
    holds_q       <= holds;
  end

  // Fetching: the program counter, the ROM's register, and `ir_q`. Operation i starts at address i.
  // With BLINDING an address has a top bit for its page, which a branch has in d.
  localparam integer STACK_DEPTH = 6, PLACE = BLINDING != 0 ? PC + 1 : PC;
  reg [PLACE-1:0] pc_q;
  reg [STACK_DEPTH*PLACE-1:0] stack_q;  // return addresses, the latest lowest
  wire [INSTRUCTION_BITS-1:0] instruction, plain_instruction;
  wire [PLACE-1:0] start_place, target_place, return_place;
  wire proceed = !ir_valid_q || ends_q || !control && issue_ready;

  pk_mont_rom rom (.clk(clk), .enable(proceed), .address(pc_q[PC-1:0]), .instruction(plain_instruction));

  generate
    if (BLINDING != 0) begin : g_blinding
      wire [INSTRUCTION_BITS-1:0] blinding_instruction;
      reg armed_q, page_q;
      pk_mont_blinding_rom rom (
          .clk(clk), .enable(proceed), .address(pc_q[9:0]), .instruction(blinding_instruction)
      );
      always @(posedge clk) begin
        if (proceed) page_q <= pc_q[PC];
        if (req_valid && req_ready) armed_q <= req_op == BLIND;
        if (rst) armed_q <= 1'b0;
      end
      assign instruction = page_q ? blinding_instruction : plain_instruction;
      assign start_place = {armed_q || req_op == BLIND, {PC - 5{1'b0}}, req_op};
      assign {target_place, return_place} = {d[0], target, d[1], return_address};
    end else begin : g_plain
      assign instruction = plain_instruction;
      assign {start_place, target_place, return_place} = {{PC - 5{1'b0}}, req_op, target, return_address};
    end
  endgenerate

  assign req_ready = !busy && !rsp_valid;

  always @(posedge clk) begin
    if (proceed) begin
      rom_valid_q <= busy;
      ir_valid_q  <= rom_valid_q;
      ir_q        <= instruction;
    end
    if (jumps || finishes || rst) {ir_valid_q, rom_valid_q} <= 2'd0;

    if (!busy) pc_q <= start_place;
    else if (jumps) pc_q <= returns_q ? stack_q[PLACE-1:0] : target_place;
    else if (proceed) pc_q <= pc_q + 1'b1;

    if (jumps && calls_q) stack_q <= {stack_q[(STACK_DEPTH-1)*PLACE-1:0], return_place};
    if (jumps && returns_q) stack_q <= stack_q >> PLACE;

    if (finishes) begin
      rsp_status   <= argument[2:0];
      rsp_infinity <= argument[INFINITY_IF_CARRY] && carry;
    end
    busy      <= !rst && (busy ? !finishes : req_valid && req_ready);
    rsp_valid <= !rst && (finishes || rsp_valid && !rsp_ready);
  end

  // For `make bench` (sim/model/meter.h). A request's main loop is its first scan of an exponent.
  localparam [1:0] PHASE_IDLE = 0, PHASE_SET_UP = 1, PHASE_LOOP = 2, PHASE_END = 3;
  wire [1:0] meter_phase  /* verilator public_flat_rd */;
  reg scanned_q, looped_q;
  wire tests_digits = condition == MORE_DIGITS || condition == NO_MORE_DIGITS;
  always @(posedge clk) begin
    scanned_q <= busy && (scanned_q || scan_q);
    looped_q  <= busy && (looped_q || begins && tests_digits && !more_digits);
  end
  assign meter_phase = !busy ? PHASE_IDLE : looped_q ? PHASE_END :
                       scanned_q ? PHASE_LOOP : PHASE_SET_UP;
endmodule

`default_nettype wire
