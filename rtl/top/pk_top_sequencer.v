// Runs the host's program. For each step it moves the sources to an engine, starts that, waits,
// and moves the results back. It stops after the step marked last, or at the first refusal.
//
// Its cycles depend on the steps and on the engines' cycles, and on no operand's value.
// The constants STEP_, LENGTH_, EXPECT_ and CODE_ are part of the register map: see
// pk_top_registers.
`default_nettype none

module pk_top_sequencer #(
    parameter integer ENGINES = 4
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        start,            // only while idle
    input  wire        abort,            // does not stop a zeroize
    input  wire        zeroize,
    output wire        finishes, zeroized,
    output reg  [ 3:0] code,
    output reg  [ 4:0] step,
    output reg         infinity,
    output reg         engine_works,     // a cycle late
    output wire        for_nonce,        // those cycles derive a nonce

    output wire [ 6:0] program_address,
    input  wire [31:0] program_word,

    output wire [11:0] slot_read_address,
    input  wire [31:0] slot_word,
    output wire        slot_write,
    output wire [11:0] slot_write_address,
    output wire        seal, bar, unseal, lift,
    input  wire [31:0] write_only, barred, at_infinity,

    // The signals of the step's own engine; see pk_accelerator_core.
    output reg         engine_rst,
    output wire        clear,
    output wire        wr_enable,
    output wire [ 3:0] wr_slot,
    output wire [ 6:0] wr_index,
    output wire [31:0] wr_data,          // for the slots too
    input  wire        too_wide,
    output wire        rd_slot,
    output wire [ 6:0] rd_index,
    input  wire [31:0] rd_data,
    output wire [ 4:0] req_op,
    output wire [ 9:0] mod_bytes, exp_bytes, prime_bytes,
    output reg         p_at_infinity, q_at_infinity,
    output wire        rsp_ready,
    input  wire [ 3:0] rsp_status,
    input  wire        rsp_infinity,

    // One bit for each engine, since a zeroize runs several.
    input  wire [ENGINES-1:0] present,
    output reg  [ENGINES-1:0] engines,
    output reg  [ENGINES-1:0] req_valid,
    input  wire [ENGINES-1:0] req_ready,
    input  wire [ENGINES-1:0] rsp_valid
);
  localparam integer
      STEP_OPERATION = 0,   // 0 | 5 | The low bits of an `OP_`
      STEP_EXPECT    = 5,   // 0 | 2 | What the result must be; 0 for anything
      STEP_LAST      = 7,   // 0 | 1 | The program ends here. Step 31 is always the last
      STEP_RESULT    = 8,   // 0 | 8 | The slot for the result or its x; 0x80 for none
      STEP_RESULT_Y  = 16,  // 0 | 8 | The slot for a point's y, or a second result; 0x80 for none
      STEP_SOURCE_8  = 24,  // 0 | 8 | Source 8. Words 2 and 3 hold sources 0 to 7, a byte each
      STEP_GROUP     = 30;  // 1 | 2 | The high bits of the `OP_`. Ignored before version 1.3
  localparam integer
      LENGTH_MOD   = 0,   // 1 | 10 | The bytes of the modulus, operands, coordinates and result
      LENGTH_EXP   = 10,  // 1 | 10 | The bytes of the exponent or the scalars
      LENGTH_PRIME = 20;  // 1 | 10 | The bytes of each of RSA's five CRT values
  localparam [1:0]
      EXPECT_ZERO    = 2'd1,  // 0, or the point at infinity
      EXPECT_NONZERO = 2'd2;  // Neither 0 nor the point at infinity
  localparam [3:0]
      CODE_UNEXPECTED = 4'd7,  // The result, which is written, is not what the step expects. Or
                               // the engine rejects a nonce, a signature or a changed message,
                               // and writes nothing
      CODE_WRITE_ONLY = 4'd8,  // A source that must be public is write-only, or a tag's is barred
      CODE_ABORTED    = 4'd9;  // The host aborted the program
  localparam [3:0] OK = 4'd0, OUT_OF_RANGE = 4'd1, UNSUPPORTED = 4'd5;  // of the engines' codes

  localparam integer ENGINE_MONTGOMERY = 0, ENGINE_LADDER = 1, ENGINE_HASH = 4, ENGINE_SEALED = 5;
  localparam [5:0] WITH_SECRETS =
      1 << ENGINE_MONTGOMERY | 1 << ENGINE_LADDER | 1 << ENGINE_HASH | 1 << ENGINE_SEALED;
  localparam [4:0] ZEROIZE = 5'd15;  // on the Montgomery engine, the hash engine and the vault

  localparam [3:0] SOURCE_PX = 4'd1, SOURCE_QX = 4'd7;
  localparam [4:0] LAST_STEP = 5'd31;  // and the last slot, for a zeroize
  localparam [9:0] SLOT_BYTES = 10'd512;
  localparam integer NO_SLOT = 7;  // this bit makes a source a number, and drops a result
  localparam [7:0] IMMEDIATE_ZERO = 8'd1 << NO_SLOT;

  // The state has a bit for each of these.
  localparam integer IDLE = 0, FETCH = 1, LAND = 2, DECODE = 3, CHECK = 4,
                     CHOOSE = 5, LOOK = 6, ADMIT = 7, LOAD = 8,  // for each source
                     REQUEST = 9, WAIT = 10,
                     AIM = 11, MARK = 12, STORE = 13,            // for each result
                     JUDGE = 14, NEXT = 15, FAIL = 16, FINISH = 17, STOP = 18, STATES = 19;

  reg [STATES-1:0] state_q;
  reg [3:0] count_q;  // the step's word in FETCH, and then its source
  reg [10:0] pending_q;  // the sources from that one on
  reg fetched_q, zeroizing_q, secret_q, bars_q, second_q;

  // The step's four words.
  reg [31:0] head_q, lengths_q;
  reg [63:0] sources_q;
  reg [6:0] operation_q;  // taken as the first two words pass, since its table takes two cycles
  wire [87:0] all_sources = {head_q[STEP_RESULT+:16], head_q[STEP_SOURCE_8+:8], sources_q};
  wire [1:0] expected = head_q[STEP_EXPECT+:2];
  assign mod_bytes = lengths_q[LENGTH_MOD+:10];
  assign exp_bytes = lengths_q[LENGTH_EXP+:10];
  assign prime_bytes = lengths_q[LENGTH_PRIME+:10];

  wire known, gives_point, gives_pair, gives_nothing, gives_tag;
  wire reduces, copies, reverses, erases, withholds, releases;
  wire [ENGINES-1:0] engine;
  wire [4:0] engine_op;
  wire [7:0] fixed_bytes, result_bytes;
  wire [10:0] sources, keys, public_only, bars, exp_length, prime_length, fixed_length;

  pk_top_operations #(.ENGINES(ENGINES)) operations (
      .clk(clk), .operation(operation_q), .present(present),
      .mod_bytes(mod_bytes), .exp_bytes(exp_bytes), .prime_bytes(prime_bytes),
      .known(known), .engine(engine), .req_op(engine_op),
      .sources(sources), .keys(keys), .public_only(public_only), .bars(bars), .gives_tag(gives_tag),
      .exp_length(exp_length), .prime_length(prime_length), .fixed_length(fixed_length),
      .fixed_bytes(fixed_bytes), .result_bytes(result_bytes),
      .gives_point(gives_point), .gives_pair(gives_pair), .gives_nothing(gives_nothing),
      .reduces(reduces), .copies(copies), .reverses(reverses), .erases(erases),
      .withholds(withholds), .releases(releases), .for_nonce(for_nonce)
  );

  // The move under way.
  reg [7:0] source_q;
  reg [4:0] result_q;
  reg keeps_q, from_engine_q;
  reg [9:0] bytes_q;
  reg [10:0] span_q;
  reg [2:0] shift_q;

  wire erasing = erases || zeroizing_q;
  wire immediate = source_q[NO_SLOT];
  reg hidden_q, barred_q, infinite_q, public_q, key_q, barring_q, too_long_q, last_step_q;
  reg [9:0] result_bytes_q;
  wire forbidden = hidden_q && public_q || barred_q && gives_tag;
  reg fixed_q, prime_q, exp_q;
  wire [9:0] source_bytes = fixed_q ? {2'd0, fixed_bytes} : prime_q ? prime_bytes :
                            exp_q ? exp_bytes : mod_bytes;
  wire answered = (rsp_valid & engines) == engines;

  reg above_twice_q, too_wide_q, answered_q;
  reg [3:0] status_q;
  always @(posedge clk) begin
    answered_q <= state_q[WAIT] && answered;
    engine_works <= state_q[WAIT] && !answered && !rst && !zeroize;
    too_wide_q <= too_wide;
    status_q <= rsp_status;
    hidden_q <= !immediate && write_only[source_q[4:0]];
    barred_q <= !immediate && barred[source_q[4:0]];
    infinite_q <= !immediate && at_infinity[source_q[4:0]];
    {public_q, key_q, barring_q} <= {public_only[count_q], keys[count_q], bars[count_q]};
    {fixed_q, prime_q, exp_q} <= {fixed_length[count_q], prime_length[count_q], exp_length[count_q]};
    result_bytes_q <= result_bytes != 0 ? {2'd0, result_bytes} : mod_bytes;
    too_long_q <= mod_bytes > SLOT_BYTES || exp_bytes > SLOT_BYTES || prime_bytes > SLOT_BYTES;
    above_twice_q <= {1'b0, exp_bytes} > {mod_bytes, 1'b0};
    last_step_q <= step == LAST_STEP;
  end

  wire moved, nonzero, move_write;
  wire [7:0] move_index;

  pk_top_mover mover (
      .clk(clk), .rst(rst || engine_rst),
      .start(state_q[MARK] || state_q[ADMIT] && !forbidden && !copies),
      .span(span_q), .bytes(bytes_q), .shift(shift_q), .reverse(reverses),
      .immediate(immediate && !from_engine_q), .value(source_q[6:0]),
      .done(moved), .nonzero(nonzero),
      .read_index(rd_index), .read_data(from_engine_q ? rd_data : slot_word),
      .write(move_write), .write_index(move_index), .write_data(wr_data)
  );

  wire is_zero = gives_point ? infinity : !nonzero;
  wire stops = zeroize || abort && !zeroizing_q && !state_q[IDLE] && !finishes;

  assign finishes = state_q[FINISH] || state_q[STOP] && !zeroizing_q;
  assign zeroized = state_q[FINISH] && zeroizing_q;
  assign program_address = {step, count_q[1:0]};
  assign slot_read_address = {source_q[4:0], rd_index};
  assign slot_write = state_q[STORE] && move_write && keeps_q;
  assign slot_write_address = {result_q, wr_index};
  assign seal = state_q[MARK] && keeps_q && secret_q;
  assign bar = state_q[MARK] && keeps_q && (bars_q || withholds && !second_q);
  assign lift = state_q[JUDGE] && releases;
  assign unseal = state_q[STORE] && moved && keeps_q && erasing;
  assign clear = state_q[CHECK] || state_q[STOP];
  assign wr_enable = state_q[LOAD] && move_write;
  assign wr_slot = count_q + {3'd0, move_index[7]};  // a double length goes on in the next slot
  assign wr_index = move_index[6:0];
  assign rd_slot = second_q;
  assign req_op = zeroizing_q ? ZEROIZE : engine_op;
  assign rsp_ready = state_q[NEXT] || state_q[FAIL];

  task enter(input integer state);
    state_q <= {{STATES - 1{1'b0}}, 1'b1} << state;
  endtask

  // Each state that can fail sets `code` as if it did. It is seen only after the program's end.
  always @(posedge clk) begin
    req_valid  <= req_valid & ~req_ready;
    engine_rst <= rst || stops;

    // A step's words come a cycle late, and shift in from the top.
    fetched_q <= state_q[FETCH];
    if (fetched_q) {sources_q, lengths_q, head_q} <= {program_word, sources_q, lengths_q};

    (* parallel_case *)
    case (1'b1)
      state_q[IDLE]: begin
        count_q <= 4'd0;
        if (start) begin
          step <= 5'd0;
          enter(FETCH);
        end
      end
      state_q[FETCH]: begin
        count_q <= count_q + 1'b1;
        if (&count_q[1:0]) begin
          operation_q <= {sources_q[32+STEP_GROUP+:2], sources_q[STEP_OPERATION+:5]};
          enter(LAND);
        end
      end
      state_q[LAND]: enter(DECODE);
      state_q[DECODE]: enter(CHECK);
      state_q[CHECK]: begin
        {count_q, secret_q, bars_q, second_q, infinity, from_engine_q, shift_q} <= 0;
        engines   <= engine & present;
        pending_q <= sources;
        code      <= known ? OUT_OF_RANGE : UNSUPPORTED;
        if (!known || too_long_q || reduces && above_twice_q) enter(FAIL);
        else enter(erases ? AIM : CHOOSE);
      end
      state_q[CHOOSE]: begin
        source_q  <= all_sources[8*count_q+:8];
        pending_q <= pending_q >> 1;
        if (pending_q[0]) enter(LOOK);
        else count_q <= count_q + 1'b1;
        if (pending_q == 0) enter(REQUEST);
      end
      state_q[LOOK]: begin
        bytes_q <= source_bytes;
        span_q  <= reduces && count_q[0] ? {mod_bytes, 1'b0} : {1'b0, source_bytes};
        enter(ADMIT);
      end
      state_q[ADMIT]: begin
        if (hidden_q && !key_q) secret_q <= 1'b1;
        if (barred_q && !key_q || hidden_q && barring_q) bars_q <= 1'b1;
        if (count_q == SOURCE_PX) p_at_infinity <= infinite_q;
        if (count_q == SOURCE_QX) q_at_infinity <= infinite_q;
        code <= CODE_WRITE_ONLY;
        if (forbidden) enter(FAIL);
        else enter(copies ? AIM : LOAD);
      end
      state_q[LOAD]: begin
        if (moved) begin
          count_q <= count_q + 1'b1;
          enter(CHOOSE);
        end
      end
      state_q[REQUEST]: begin
        code <= OUT_OF_RANGE;
        if (too_wide_q) begin
          enter(FAIL);
        end else begin
          req_valid <= engines;
          enter(WAIT);
        end
      end
      state_q[WAIT]: begin
        code <= status_q;
        if (answered_q && zeroizing_q) begin
          enter(NEXT);
        end else if (answered_q) begin
          infinity      <= rsp_infinity && gives_point;
          from_engine_q <= 1'b1;
          if (status_q != OK) enter(FAIL);
          else enter(gives_nothing ? NEXT : AIM);
        end
      end
      state_q[AIM]: begin
        result_q <= second_q ? head_q[STEP_RESULT_Y+:5] : head_q[STEP_RESULT+:5];
        keeps_q  <= !(second_q ? head_q[STEP_RESULT_Y+NO_SLOT] : head_q[STEP_RESULT+NO_SLOT]);
        bytes_q  <= result_bytes_q;
        span_q   <= {1'b0, erasing ? SLOT_BYTES : result_bytes_q};
        if (copies) shift_q <= exp_bytes[2:0];
        if (erasing) source_q <= IMMEDIATE_ZERO;
        if (zeroizing_q) result_q <= step;
        // The engines clear themselves meanwhile: the ladder by a request on operands of 0.
        if (zeroizing_q && step == 0) req_valid <= engines;
        enter(MARK);
      end
      state_q[MARK]: enter(STORE);
      state_q[STORE]: begin
        if (moved) begin
          if (zeroizing_q && last_step_q) begin
            enter(WAIT);
          end else if (zeroizing_q) begin
            step <= step + 1'b1;
            enter(AIM);
          end else if (gives_pair && !second_q) begin
            second_q <= 1'b1;
            enter(AIM);
          end else begin
            enter(JUDGE);
          end
        end
      end
      state_q[JUDGE]: begin
        code <= CODE_UNEXPECTED;
        enter(expected == (is_zero ? EXPECT_NONZERO : EXPECT_ZERO) ? FAIL : NEXT);
      end
      state_q[NEXT]: begin
        code    <= OK;
        count_q <= 4'd0;
        if (head_q[STEP_LAST] || last_step_q) begin
          enter(FINISH);
        end else begin
          step <= step + 1'b1;
          enter(FETCH);
        end
      end
      state_q[FAIL]: enter(FINISH);
      state_q[FINISH]: begin
        zeroizing_q <= 1'b0;
        enter(IDLE);
      end
      state_q[STOP]: begin  // the engines and the mover are being reset
        {secret_q, bars_q, second_q, infinity, from_engine_q, shift_q} <= 0;
        engines <= WITH_SECRETS[ENGINES-1:0] & present;
        code <= CODE_ABORTED;
        if (zeroizing_q) begin
          step <= 5'd0;
          enter(AIM);
        end else begin
          enter(IDLE);
        end
      end
      default: ;
    endcase

    if (engine_rst) {operation_q, head_q, lengths_q} <= 0;
    if (rst || stops) begin
      req_valid   <= {ENGINES{1'b0}};
      zeroizing_q <= zeroize && !rst;
      enter(rst ? IDLE : STOP);
    end
  end
endmodule

`default_nettype wire
