// Takes the requests, checks them, and steps through pk_sha2_program at three cycles an instruction,
// while the jobs that it has started go on. It counts the message's bytes and the nonce's candidates.
//
// Of all operands only these reach it: a state's count, n's length, and whether a candidate is good.
`default_nettype none

module pk_sha2_sequencer (
    input  wire       clk,
    input  wire       rst,
    input  wire       req_valid,
    output wire       req_ready,
    input  wire [4:0] req_op,
    input  wire [9:0] req_mod_bytes, req_exp_bytes, req_prime_bytes,
    output wire       rsp_valid,
    input  wire       rsp_ready,
    output reg  [2:0] rsp_status,

    output reg         busy,
    output reg         halt,  // resets the other parts, for a cycle or more before each request
    output wire        erase,  // the memory's word at `erase_address`
    output reg         wipe,   // all other data; a cycle after `erase`
    output reg  [ 9:0] erase_address,
    output wire [ 1:0] hash,
    output reg  [ 5:0] result_words,
    output reg  [60:0] count,

    input  wire        room,     // in the queue
    input  wire        settled,  // no word is on its way to the memory, the count or the candidate
    input  wire        load_low, load_high,  // of the count
    input  wire [31:0] count_word,
    input  wire        no_order, good,
    input  wire [ 6:0] order_bytes,

    // A job for pk_sha2_reader, and where its words go.
    output wire       start,
    input  wire       ready,
    output wire [9:0] bytes,
    output wire [6:0] place,
    output wire       of_memory, of_initial, of_count, of_bit_count, of_marker,
    output wire [9:0] source,
    output wire       reversed,
    output wire [7:0] mask, target,
    output wire       to_message, to_chain, to_memory, to_count, to_order, to_candidate
);
  localparam [2:0] UPDATE = 3'd1, HMAC = 3'd3, HMAC_START = 3'd4, HMAC_FINISH = 3'd5,
                   NONCE = 3'd6, SPECIAL = 3'd7;
  localparam [4:0] UNUSED = 5'd7, ZEROIZE = 5'd15, ED25519_START = 5'd31;
  localparam [2:0] OK = 3'd0, OUT_OF_RANGE = 3'd1, UNSUPPORTED = 3'd5;
  localparam [9:0] SLOT_BYTES = 10'd512, ORDER_BYTES = 10'd72, MOST_SKIPS = 10'd15;

  // The state has a bit for each of these.
  localparam integer IDLE = 0, FETCH = 1, DECODE = 2, EXECUTE = 3, WIPE = 4, RESPOND = 5, STATES = 6;

  reg [STATES-1:0] state_q;
  reg [4:0] op_q;
  reg [1:0] hash_q;
  reg [9:0] mod_q, exp_q, prime_q;
  reg [6:0] pc_q, return_q;
  reg [4:0] v_offset_q;
  reg [3:0] skips_q;
  reg [7:0] rejections_q;
  reg fresh_q, erased_q, allowed_q;

  wire [2:0] kind = op_q[2:0];
  wire wide = hash_q[1];
  assign hash = hash_q;

  // What follows from the request, from its first DECODE on.
  reg zeroizes_q, unknown_q, keyed_q, finishes_q, long_key_q, too_long_q, t_short_q, skipping_q;
  reg [4:0] digest_words;
  reg [5:0] words_q;
  reg [7:0] t_missing_q;  // the bytes that T needs besides its latest V, with a sign
  always @(posedge clk) begin
    zeroizes_q <= op_q == ZEROIZE;
    unknown_q <= op_q == UNUSED;
    keyed_q <= kind == HMAC || kind == HMAC_START || kind == HMAC_FINISH;
    finishes_q <= kind != UPDATE && kind != HMAC_START && op_q != ED25519_START;
    long_key_q <= {1'b0, exp_q} + {1'b0, prime_q} > (wide ? 11'd128 : 11'd64);
    too_long_q <= mod_q > SLOT_BYTES || exp_q > SLOT_BYTES || prime_q > SLOT_BYTES ||
                  kind == NONCE && (mod_q > ORDER_BYTES || prime_q > MOST_SKIPS);
    digest_words <= wide ? (hash_q[0] ? 5'd16 : 5'd12) : (hash_q[0] ? 5'd8 : 5'd7);
    t_missing_q <= {1'b0, order_bytes} - {1'b0, digest_words, 2'd0};
    t_short_q <= !t_missing_q[7] && {v_offset_q, 2'd0} < t_missing_q[6:0];
    skipping_q <= |skips_q;
    if (kind == NONCE) words_q <= mod_q[7:2] + {5'd0, mod_q[1:0] != 0};
    else if (finishes_q) words_q <= {1'b0, digest_words};
    else words_q <= wide ? 6'd50 : 6'd26;
  end

  wire waits, moves, jumps, calls, returns, retries, ends;
  wire appends, counts, clears_count, sets_count, first_v, next_v;
  wire [6:0] entry, operand;

  pk_sha2_program instructions (
      .clk(clk), .req_kind(req_op[2:0]), .entry(entry), .pc(pc_q), .wide(wide),
      .digest_words(digest_words), .mod_bytes(mod_q), .exp_bytes(exp_q), .prime_bytes(prime_q),
      .order_bytes(order_bytes), .count(count[7:0]), .v_offset(v_offset_q), .keyed(keyed_q),
      .resumes(kind == HMAC_FINISH), .finishes(finishes_q), .long_key(long_key_q), .fresh(fresh_q),
      .no_order(no_order), .t_short(t_short_q), .found(good && !skipping_q),
      .exhausted(rejections_q[7]), .waits(waits), .moves(moves), .jumps(jumps), .calls(calls),
      .returns(returns), .retries(retries), .ends(ends), .operand(operand), .bytes(bytes),
      .of_memory(of_memory), .of_initial(of_initial), .of_count(of_count),
      .of_bit_count(of_bit_count), .of_marker(of_marker), .source(source), .reversed(reversed),
      .mask(mask), .target(target), .to_message(to_message), .to_chain(to_chain),
      .to_memory(to_memory), .to_count(to_count), .to_order(to_order), .to_candidate(to_candidate),
      .appends(appends), .counts(counts), .clears_count(clears_count), .sets_count(sets_count),
      .first_v(first_v), .next_v(next_v)
  );

  assign start = state_q[EXECUTE] && allowed_q && ready && moves;
  assign place = appends ? count[6:0] : 7'd0;
  assign req_ready = state_q[IDLE];
  assign rsp_valid = state_q[RESPOND];
  assign erase = state_q[WIPE];

  // The program needs only the count's low byte, so the rest follows a cycle later.
  reg [2:0] owed_q;
  reg owes_q, restarted_q, low_is_zero_q;
  wire [8:0] low_sum = {1'b0, count[7:0]} + {1'b0, bytes[7:0]};
  wire restarts = clears_count || sets_count;
  wire [7:0] low_next = restarts ? {sets_count && wide, sets_count && !wide, 6'd0} : low_sum[7:0];

  always @(posedge clk) begin
    owes_q <= start && counts;
    owed_q <= {1'b0, bytes[9:8]} + {2'd0, low_sum[8]};
    restarted_q <= start && restarts || wipe;
    if (start && (counts || restarts)) count[7:0] <= low_next;
    if (owes_q) count[60:8] <= count[60:8] + {50'd0, owed_q};
    if (load_low) count[31:0] <= count_word;
    if (load_high) count[60:32] <= count_word[28:0];
    if (load_low) low_is_zero_q <= count_word == 0;
    if (load_high) fresh_q <= low_is_zero_q && count_word[28:0] == 0;
    if (restarted_q) count[60:8] <= 0;

    if (start && first_v) v_offset_q <= 5'd0;
    if (start && next_v) v_offset_q <= v_offset_q + digest_words;
    if (wipe) {fresh_q, low_is_zero_q, count[7:0], v_offset_q} <= 0;
  end

  task enter(input integer state);
    begin
      state_q <= {{STATES - 1{1'b0}}, 1'b1} << state;
      busy <= state != IDLE && state != RESPOND;
    end
  endtask

  always @(posedge clk) begin
    // It lasts into the request's first cycle, in which the hash is known.
    halt <= !busy || rst;
    allowed_q <= room && (settled || !waits);
    wipe <= erase && !rst;
    erase_address <= erase ? erase_address + 1'b1 : 10'd0;
    erased_q <= erase_address == 10'd1022;

    (* parallel_case *)
    case (1'b1)
      state_q[IDLE]: begin
        {op_q, mod_q, exp_q, prime_q} <= {req_op, req_mod_bytes, req_exp_bytes, req_prime_bytes};
        hash_q <= req_op[2:0] == SPECIAL ? 2'd3 : req_op[4:3];
        pc_q <= entry;
        skips_q <= req_prime_bytes[3:0];
        rejections_q <= 8'd0;
        if (req_valid) begin
          result_words <= 6'd0;
          enter(FETCH);
        end
      end
      state_q[FETCH]: enter(DECODE);
      state_q[DECODE]: begin
        if (zeroizes_q) enter(WIPE);
        else if (unknown_q || too_long_q) enter(RESPOND);
        else enter(EXECUTE);
        rsp_status <= zeroizes_q ? OK : unknown_q ? UNSUPPORTED : OUT_OF_RANGE;
      end
      state_q[EXECUTE]: begin
        if (allowed_q && (ready || !moves)) begin
          pc_q <= jumps ? operand : returns ? return_q : pc_q + 1'b1;
          enter(FETCH);
        end
        if (calls) return_q <= pc_q + 1'b1;
        if (retries && good) skips_q <= skips_q - 1'b1;
        if (retries && !good) rejections_q <= rejections_q + 1'b1;
        rsp_status <= operand[2:0];
        if (allowed_q && ends) begin
          if (operand[2:0] == OK) result_words <= words_q;
          enter(RESPOND);
        end
      end
      state_q[WIPE]: if (erased_q) enter(RESPOND);
      state_q[RESPOND]: if (rsp_ready) enter(IDLE);
      default: ;
    endcase

    if (rst) begin
      result_words <= 6'd0;
      enter(IDLE);
    end
  end
endmodule

`default_nettype wire
