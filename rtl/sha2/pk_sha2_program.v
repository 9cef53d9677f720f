// The program of every operation, and what its instructions mean. Most are jobs for pk_sha2_reader.
//
// The outputs are those of the instruction at `pc` two cycles ago. They follow the lengths and the
// conditions after one cycle, and `count` after two. `entry` is combinational.
`default_nettype none

module pk_sha2_program (
    input  wire       clk,
    input  wire [2:0] req_kind,
    output reg  [6:0] entry,
    input  wire [6:0] pc,

    input  wire       wide,
    input  wire [4:0] digest_words,
    input  wire [9:0] mod_bytes, exp_bytes, prime_bytes,
    input  wire [6:0] order_bytes,
    input  wire [7:0] count,     // the low bits of the message's length
    input  wire [4:0] v_offset,  // where in T the latest V is
    input  wire       keyed, resumes, finishes, long_key, fresh, no_order, t_short, found, exhausted,

    output wire       waits,  // until all earlier jobs have written their words; a cycle sooner
    // An instruction whose condition fails is none of these.
    output reg        moves, jumps, calls, returns, retries, ends,
    output reg  [6:0] operand,  // an address, or a status

    output reg  [9:0] bytes,
    output reg        of_memory, of_initial, of_count, of_bit_count, of_marker,
    output reg  [9:0] source,
    output reg        reversed,
    output reg  [7:0] mask,
    output reg  [7:0] target,
    output reg        to_message, to_chain, to_memory, to_count, to_order, to_candidate,
    output reg        appends,  // it starts where `count` says, and not at the start of a block
    output reg        counts, clears_count, sets_count,  // to one block
    output reg        first_v, next_v
);
  // An instruction is the sum of its fields: {AFTER, condition, action, source, length, operand}.
  localparam [23:0] AFTER = 24'h800000;
  localparam [23:0] IF_KEYED = 24'h080000, IF_RESUMES = 24'h100000, IF_UNFINISHED = 24'h180000,
                    IF_LONG_KEY = 24'h200000, IF_SHORT_KEY = 24'h280000, IF_NO_ORDER = 24'h300000,
                    IF_T_SHORT = 24'h380000, IF_FOUND = 24'h400000, IF_EXHAUSTED = 24'h480000,
                    IF_PLAIN = 24'h500000;
  localparam [3:0] HASH = 4'd0,  // appends to the message
                   EXCHANGE = 4'd1,  // loads the chain value, and stores the old one
                   SPILL = 4'd2,  // appends to the state's unfinished block only
                   LOAD_COUNT = 4'd3, SAVE_COUNT = 4'd4, ORDER = 4'd5, CANDIDATE = 4'd6,
                   JUMP = 4'd8, CALL = 4'd9, RETURN = 4'd10, RETRY = 4'd11, END = 4'd12;
  // The sources 0 to 5 are the slots. STATE and BLOCK are parts of slot 0.
  localparam [3:0] SLOT_0 = 4'd0, MESSAGE = 4'd1, HEAD = 4'd2, REVERSED_HEAD = 4'd3, SLOT_4 = 4'd4,
                   SLOT_5 = 4'd5, STATE = 4'd6, BLOCK = 4'd7, KEY = 4'd8, INNER = 4'd9,
                   INNER_START = 4'd10, OUTER_START = 4'd11, T = 4'd12, V = 4'd13, INITIAL = 4'd14,
                   ZEROS = 4'd15;
  localparam [3:0] MOD = 4'd0, EXP = 4'd1, PRIME = 4'd2, OF_ORDER = 4'd3, OF_DIGEST = 4'd4,
                   OF_CHAIN = 4'd5, OF_BLOCK = 4'd6, KEY_FILL = 4'd7, BLOCK_FILL = 4'd8,
                   NUMBER_FILL = 4'd9, PADDING = 4'd10, BIT_COUNT = 4'd11, ONE = 4'd12,
                   SEVEN = 4'd13, EIGHT = 4'd14, THIRTY_TWO = 4'd15;
  // The operand of a job: how its bytes change, and where they or the old chain value are stored.
  localparam [23:0] PLUS_ONE = 24'h10, INNER_PAD = 24'h20, OUTER_PAD = 24'h30, REVERSED = 24'h40;
  localparam [31:0] MASKS = 32'h5c_36_01_00;
  localparam [3:0] NOWHERE = 4'd0, DIGEST = 4'd1, NEW_STATE = 4'd2, UNFINISHED = 4'd3,
                   FIRST_V = T, NEXT_V = V;
  localparam [6:0] OK = 7'd0, OUT_OF_RANGE = 7'd1, REJECTED = 7'd7;

  function [23:0] job(input [3:0] action, input [3:0] from, input [3:0] length);
    job = {5'd0, action, from, length, 7'd0};
  endfunction
  function [23:0] hash(input [3:0] from, input [3:0] length);
    hash = job(HASH, from, length) | {20'd0, UNFINISHED};
  endfunction
  function [23:0] exchange(input [3:0] load, input [3:0] store);
    exchange = job(EXCHANGE, load, OF_CHAIN) | {20'd0, store};
  endfunction
  function [23:0] go(input [3:0] action, input [6:0] where);
    go = {5'd0, action, 8'd0, where};
  endfunction

  localparam [6:0] RESUME = 7'd0, BODY = RESUME + 7'd3, TAIL = BODY + 7'd2, GIVE = TAIL + 7'd5,
                   SAVE = GIVE + 7'd2, BEGIN = SAVE + 7'd4, ED25519 = BEGIN + 7'd2,
                   HMAC = ED25519 + 7'd5, INSIDE = HMAC + 7'd7, OUTSIDE = INSIDE + 7'd7,
                   NONCE = OUTSIDE + 7'd7, AGAIN = NONCE + 7'd18, JUDGE = AGAIN + 7'd7,
                   MORE = JUDGE + 7'd11, SEED = MORE + 7'd4, MAC = SEED + 7'd3, WRAP = MAC + 7'd3,
                   PAD = WRAP + 7'd1, REKEY = PAD + 7'd3;

  always @* begin
    case (req_kind)
      3'd0: entry = BEGIN;
      3'd1, 3'd2: entry = RESUME;
      3'd6: entry = NONCE;
      3'd7: entry = ED25519;
      default: entry = HMAC;
    endcase
  end

  function [23:0] at(input [6:0] address);
    case (address)
      RESUME:          at = job(LOAD_COUNT, SLOT_0, EIGHT);
      RESUME + 7'd1:   at = exchange(STATE, NOWHERE) | AFTER;
      RESUME + 7'd2:   at = hash(BLOCK, OF_BLOCK);
      BODY:            at = hash(HEAD, EXP) | IF_PLAIN;
      BODY + 7'd1:     at = hash(REVERSED_HEAD, PRIME) | REVERSED | IF_PLAIN;
      TAIL:            at = hash(MESSAGE, MOD);
      TAIL + 7'd1:     at = go(JUMP, SAVE) | IF_UNFINISHED;
      TAIL + 7'd2:     at = hash(ZEROS, PADDING);
      TAIL + 7'd3:     at = hash(ZEROS, BIT_COUNT);
      TAIL + 7'd4:     at = go(JUMP, OUTSIDE) | IF_KEYED;
      GIVE:            at = exchange(INITIAL, DIGEST);
      GIVE + 7'd1:     at = go(END, OK) | AFTER;

      SAVE:            at = job(SPILL, ZEROS, BLOCK_FILL) | {20'd0, UNFINISHED};
      SAVE + 7'd1:     at = job(SAVE_COUNT, ZEROS, EIGHT);
      SAVE + 7'd2:     at = exchange(INITIAL, NEW_STATE);
      SAVE + 7'd3:     at = go(END, OK) | AFTER;

      BEGIN:           at = exchange(INITIAL, NOWHERE);
      BEGIN + 7'd1:    at = go(JUMP, BODY);

      ED25519:         at = exchange(INITIAL, NOWHERE);
      ED25519 + 7'd1:  at = hash(HEAD, EXP);
      ED25519 + 7'd2:  at = hash(SLOT_4, THIRTY_TWO);
      ED25519 + 7'd3:  at = hash(SLOT_5, PRIME);
      ED25519 + 7'd4:  at = go(JUMP, TAIL);

      // RFC 2104. A key that is longer than a block gives way to its digest.
      HMAC:            at = go(JUMP, INSIDE) | IF_SHORT_KEY;
      HMAC + 7'd1:     at = exchange(INITIAL, NOWHERE);
      HMAC + 7'd2:     at = hash(HEAD, EXP);
      HMAC + 7'd3:     at = hash(REVERSED_HEAD, PRIME) | REVERSED;
      HMAC + 7'd4:     at = go(CALL, PAD);
      HMAC + 7'd5:     at = exchange(INITIAL, KEY);
      HMAC + 7'd6:     at = go(JUMP, INSIDE) | AFTER;
      INSIDE:          at = go(JUMP, RESUME) | IF_RESUMES;
      INSIDE + 7'd1:   at = exchange(INITIAL, NOWHERE) | IF_SHORT_KEY;
      INSIDE + 7'd2:   at = hash(HEAD, EXP) | INNER_PAD | IF_SHORT_KEY;
      INSIDE + 7'd3:   at = hash(REVERSED_HEAD, PRIME) | REVERSED | INNER_PAD | IF_SHORT_KEY;
      INSIDE + 7'd4:   at = hash(KEY, OF_DIGEST) | INNER_PAD | IF_LONG_KEY;
      INSIDE + 7'd5:   at = hash(ZEROS, KEY_FILL) | INNER_PAD;
      INSIDE + 7'd6:   at = go(JUMP, TAIL);
      OUTSIDE:         at = exchange(INITIAL, INNER);
      OUTSIDE + 7'd1:  at = hash(HEAD, EXP) | OUTER_PAD | IF_SHORT_KEY;
      OUTSIDE + 7'd2:  at = hash(REVERSED_HEAD, PRIME) | REVERSED | OUTER_PAD | IF_SHORT_KEY;
      OUTSIDE + 7'd3:  at = hash(KEY, OF_DIGEST) | OUTER_PAD | IF_LONG_KEY;
      OUTSIDE + 7'd4:  at = hash(ZEROS, KEY_FILL) | OUTER_PAD;
      OUTSIDE + 7'd5:  at = go(CALL, WRAP);
      OUTSIDE + 7'd6:  at = go(JUMP, GIVE);

      // RFC 6979, section 3.2. Steps b and c: K is zeros, and V is ones. n is measured meanwhile.
      NONCE:           at = exchange(INITIAL, NOWHERE);
      NONCE + 7'd1:    at = hash(ZEROS, KEY_FILL) | INNER_PAD;
      NONCE + 7'd2:    at = exchange(INITIAL, INNER_START);
      NONCE + 7'd3:    at = hash(ZEROS, KEY_FILL) | OUTER_PAD;
      NONCE + 7'd4:    at = job(ORDER, SLOT_0, MOD);
      NONCE + 7'd5:    at = job(ORDER, ZEROS, SEVEN);
      NONCE + 7'd6:    at = go(END, OUT_OF_RANGE) | IF_NO_ORDER | AFTER;
      NONCE + 7'd7:    at = exchange(INNER_START, OUTER_START);
      // d: K = HMAC(V, 0, seed)
      NONCE + 7'd8:    at = hash(ZEROS, OF_DIGEST) | PLUS_ONE;
      NONCE + 7'd9:    at = hash(ZEROS, ONE);
      NONCE + 7'd10:   at = go(CALL, SEED);
      NONCE + 7'd11:   at = go(CALL, REKEY);
      // e: V = HMAC(V)
      NONCE + 7'd12:   at = hash(ZEROS, OF_DIGEST) | PLUS_ONE;
      NONCE + 7'd13:   at = go(CALL, MAC);
      NONCE + 7'd14:   at = exchange(INNER_START, FIRST_V);
      // f: K = HMAC(V, 1, seed)
      NONCE + 7'd15:   at = hash(V, OF_DIGEST) | AFTER;
      NONCE + 7'd16:   at = hash(ZEROS, ONE) | PLUS_ONE;
      NONCE + 7'd17:   at = go(CALL, SEED);
      AGAIN:           at = go(CALL, REKEY);
      // g: V = HMAC(V)
      AGAIN + 7'd1:    at = hash(V, OF_DIGEST);
      AGAIN + 7'd2:    at = go(CALL, MAC);
      AGAIN + 7'd3:    at = exchange(INNER_START, FIRST_V);
      // h: T is one V = HMAC(V) after another
      AGAIN + 7'd4:    at = hash(V, OF_DIGEST) | AFTER;
      AGAIN + 7'd5:    at = go(CALL, MAC);
      AGAIN + 7'd6:    at = exchange(INNER_START, FIRST_V);
      JUDGE:           at = go(JUMP, MORE) | IF_T_SHORT;
      JUDGE + 7'd1:    at = job(CANDIDATE, T, OF_ORDER) | REVERSED | AFTER;
      JUDGE + 7'd2:    at = job(CANDIDATE, ZEROS, NUMBER_FILL);
      JUDGE + 7'd3:    at = go(END, OK) | IF_FOUND | AFTER;
      JUDGE + 7'd4:    at = go(RETRY, 7'd0);
      JUDGE + 7'd5:    at = go(END, REJECTED) | IF_EXHAUSTED;
      // K = HMAC(V, 0)
      JUDGE + 7'd6:    at = exchange(INNER_START, NOWHERE);
      JUDGE + 7'd7:    at = hash(V, OF_DIGEST);
      JUDGE + 7'd8:    at = hash(ZEROS, ONE);
      JUDGE + 7'd9:    at = go(CALL, MAC);
      JUDGE + 7'd10:   at = go(JUMP, AGAIN);
      MORE:            at = hash(V, OF_DIGEST) | AFTER;
      MORE + 7'd1:     at = go(CALL, MAC);
      MORE + 7'd2:     at = exchange(INNER_START, NEXT_V);
      MORE + 7'd3:     at = go(JUMP, JUDGE);

      // One subroutine with four entries. It leaves the tag as the chain value.
      SEED:            at = hash(SLOT_4, OF_ORDER) | REVERSED;
      SEED + 7'd1:     at = hash(SLOT_5, OF_ORDER) | REVERSED;
      SEED + 7'd2:     at = hash(HEAD, EXP);
      MAC:             at = hash(ZEROS, PADDING);
      MAC + 7'd1:      at = hash(ZEROS, BIT_COUNT);
      MAC + 7'd2:      at = exchange(OUTER_START, INNER) | AFTER;
      WRAP:            at = hash(INNER, OF_DIGEST) | AFTER;
      PAD:             at = hash(ZEROS, PADDING);
      PAD + 7'd1:      at = hash(ZEROS, BIT_COUNT);

      // Makes the chain value the key, keeps the states after its two pads, and starts an HMAC.
      REKEY:           at = exchange(INITIAL, KEY);
      REKEY + 7'd1:    at = hash(KEY, OF_DIGEST) | INNER_PAD | AFTER;
      REKEY + 7'd2:    at = hash(ZEROS, KEY_FILL) | INNER_PAD;
      REKEY + 7'd3:    at = exchange(INITIAL, INNER_START);
      REKEY + 7'd4:    at = hash(KEY, OF_DIGEST) | OUTER_PAD;
      REKEY + 7'd5:    at = hash(ZEROS, KEY_FILL) | OUTER_PAD;
      REKEY + 7'd6:    at = exchange(INNER_START, OUTER_START) | AFTER;
      default:         at = go(RETURN, 7'd0);  // at PAD + 2 and REKEY + 7
    endcase
  endfunction

  function [64*24-1:0] page(input second);
    integer i;
    for (i = 0; i < 64; i = i + 1) page[24*(63-i)+:24] = at({second, i[5:0]});
  endfunction

  wire [23:0] on_first, on_second;
  reg  [23:0] instruction_q;
  pk_sha2_table #(24, 6, page(1'b0)) first_page (pc[5:0], on_first);
  pk_sha2_table #(24, 6, page(1'b1)) second_page (pc[5:0], on_second);
  always @(posedge clk) instruction_q <= pc[6] ? on_second : on_first;
  assign waits = instruction_q[23];

  wire [23:0] condition = instruction_q & 24'h780000;
  wire [3:0] action = instruction_q[18:15], from = instruction_q[14:11], length = instruction_q[10:7];
  wire [3:0] store = instruction_q[3:0];
  wire exchanges = action == EXCHANGE;

  reg holds;
  always @* begin
    case (condition)
      IF_KEYED: holds = keyed;
      IF_PLAIN: holds = !keyed;
      IF_RESUMES: holds = resumes;
      IF_UNFINISHED: holds = !finishes;
      IF_LONG_KEY: holds = long_key;
      IF_SHORT_KEY: holds = !long_key;
      IF_NO_ORDER: holds = no_order;
      IF_T_SHORT: holds = t_short;
      IF_FOUND: holds = found;
      IF_EXHAUSTED: holds = exhausted;
      default: holds = 1'b1;
    endcase
  end

  // Where something is among the engine's own 256 words, which begin with the result.
  function [7:0] own(input [2:0] what, input [4:0] offset);
    own = what[2] ? {3'b100, offset} : {2'b01, what[1:0], 4'd0};
  endfunction

  localparam [7:0] CHAIN_AT = 8'd2;  // in a state, in words
  wire [7:0] block_at = wide ? CHAIN_AT + 8'd16 : CHAIN_AT + 8'd8;
  wire [7:0] block_bytes = wide ? 8'd128 : 8'd64;
  wire [6:0] in_block = {count[6] && wide, count[5:0]};

  // The padding leaves room for a count of 64 bits, or of 128 of which it is the upper half.
  wire [3:0] late = {count[6] || !wide, count[5:4], count[3] || wide};  // all ones if it needs a block more
  reg [7:0] key_fill_q, block_fill_q, padding_q;
  reg [6:0] number_fill_q;
  reg [4:0] next_offset_q;

  always @(posedge clk) begin
    key_fill_q <= block_bytes - count;
    block_fill_q <= block_bytes - {1'b0, in_block};
    padding_q <= (&late ? {wide, 7'd120} : {1'b0, wide, 6'd56}) - {1'b0, in_block};
    number_fill_q <= mod_bytes[6:0] + 7'd7 - order_bytes;
    next_offset_q <= v_offset + digest_words;

    moves <= holds && !action[3];
    jumps <= holds && (action == JUMP || action == CALL);
    calls <= action == CALL;
    returns <= action == RETURN;
    retries <= action == RETRY;
    ends <= holds && action == END;
    operand <= instruction_q[6:0];

    case (length)
      MOD: bytes <= mod_bytes;
      EXP: bytes <= exp_bytes;
      PRIME: bytes <= prime_bytes;
      OF_ORDER: bytes <= {3'd0, order_bytes};
      OF_DIGEST: bytes <= {3'd0, digest_words, 2'd0};
      OF_CHAIN: bytes <= {3'd0, block_bytes[7:1]};
      OF_BLOCK: bytes <= {3'd0, in_block};
      KEY_FILL: bytes <= {2'd0, key_fill_q};
      BLOCK_FILL: bytes <= {2'd0, block_fill_q};
      NUMBER_FILL: bytes <= {3'd0, number_fill_q};
      PADDING: bytes <= {2'd0, padding_q};
      ONE: bytes <= 10'd1;
      SEVEN: bytes <= 10'd7;
      THIRTY_TWO: bytes <= 10'd32;
      default: bytes <= 10'd8;
    endcase

    of_initial <= from == INITIAL || from == STATE && fresh;
    of_memory <= from < INITIAL && !(from == STATE && fresh);
    of_count <= action == SAVE_COUNT;
    of_bit_count <= length == BIT_COUNT;
    of_marker <= length == PADDING;
    if (from[3]) source <= {2'b11, own(from[2:0], from == V ? v_offset : 5'd0)};
    else if (from == STATE) source <= {2'b00, CHAIN_AT};
    else if (from == BLOCK) source <= {2'b00, block_at};
    else source <= {from[2:0], 7'd0};
    reversed <= instruction_q[6];
    mask <= MASKS[8*instruction_q[5:4]+:8];

    // A request that gives a state copies each block into it, so that the unfinished one stays there.
    target <= {8{store == UNFINISHED}} & block_at | {8{store == NEW_STATE}} & CHAIN_AT |
              {8{store[3]}} & own(store[2:0], store == NEXT_V ? next_offset_q : 5'd0);
    to_memory <= exchanges ? store != NOWHERE :
                 action == HASH ? !finishes : action == SPILL || action == SAVE_COUNT;
    to_message <= action == HASH;
    to_chain <= exchanges;
    to_count <= action == LOAD_COUNT;
    to_order <= action == ORDER;
    to_candidate <= action == CANDIDATE;

    appends <= length != OF_CHAIN && length != OF_BLOCK && length != BIT_COUNT && length != EIGHT;
    counts <= length != OF_CHAIN && length != OF_BLOCK && length != BIT_COUNT && length != EIGHT &&
              length != PADDING && length != BLOCK_FILL;
    clears_count <= from == INITIAL;
    sets_count <= from == INNER_START || from == OUTER_START;
    first_v <= exchanges && store == FIRST_V;
    next_v <= exchanges && store == NEXT_V;
  end
endmodule

`default_nettype wire
