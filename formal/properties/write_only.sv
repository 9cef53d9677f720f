// The guarantees of docs/security.md for write-only slots, on pk_accelerator_core with five engines.
// The bus, the engines and the words that both memories put out are free.
//
// The first cycle is a reset. After that one the marks may be anything, so that a counterexample
// need not begin with an erase.
module write_only (
    input clk, reset, write, read,
    input [15:0] write_address, read_address,
    input [31:0] write_data,
    input [3:0] write_strobes,
    input [12:0] rsp_r_bits,
    input [4:0] req_ready, rsp_valid, rsp_infinity,
    input [14:0] rsp_status,
    input [2:0] too_wide,
    input [95:0] rd_data,
    output [6:0] program_address,
    input [31:0] program_word, loaded_word,
    input [31:0] first_capabilities, first_sealed, first_barred,
    input [4:0] any_slot
);
  localparam integer MONTGOMERY = 0, LADDER = 1, KOBLITZ = 2, ADDER = 3, HASH = 4;
  localparam [6:0] SHIFT = 24, ERASE = 25, REVERSE = 32, COMMIT = 56, RESPOND = 57;

  reg started = 0, settled = 0;
  reg [31:0] capabilities;
  always @(posedge clk) begin
    {started, settled} <= {1'b1, started};
    if (!started) capabilities <= first_capabilities;
  end
  wire rst = reset || !started;

  wire write_denied, engine_rst, clear, rd_slot;
  wire [2:0] wr_enable;
  wire [3:0] wr_slot;
  wire [4:0] req_op, engines, req_valid;
  wire [9:0] req_mod_bytes, req_exp_bytes, req_prime_bytes;
  wire [31:0] read_data, wr_data;

  // From inside: the memories' ports, the marks, and the step's byte for the source that is being moved.
  wire busy, fetched;
  wire [3:0] stored_bytes;
  wire [7:0] source;
  wire [11:0] store_address, load_address;
  wire [31:0] stored_word, register, write_only, sealed_q, barred_q;
  wire [31:0] sealed = settled ? sealed_q : first_sealed, barred = settled ? barred_q : first_barred;

  // For the lemmas alone.
  wire slots_busy, start, zeroize, zeroizing, rtl_secret, rtl_bars, from_engine, moves, moved;
  wire [2:0] shift;
  wire [3:0] count, moving;
  wire [6:0] rtl_operation;
  wire [7:0] index;
  wire [10:0] pending, sources;
  wire [18:0] state;

  dut core (
      .clk, .rst, .capabilities, .write, .write_address, .write_data, .write_strobes, .write_denied,
      .read, .read_address, .read_data, .engine_rst, .clear, .wr_enable, .wr_slot, .wr_data, .too_wide,
      .rd_slot, .rd_data, .engines, .req_valid, .req_ready, .req_op, .req_mod_bytes, .req_exp_bytes,
      .req_prime_bytes, .rsp_valid, .rsp_status, .rsp_infinity, .rsp_r_bits,

      .write_only, .program_address,
      .program_word(), .\program_word.i (program_word), .\slots.ram_word (), .\slots.ram_word.i (loaded_word),
      .\slots.sealed_q (sealed_q), .\slots.sealed_q.i (sealed), .\slots.barred (barred_q), .\slots.barred.i (barred),
      .\slots.write_bytes (stored_bytes), .\slots.address (store_address), .\slots.data (stored_word),
      .\slots.source (load_address), .\registers.busy (busy), .\registers.register_q (register),
      .\sequencer.fetched_q (fetched), .\sequencer.source_q (source),

      .\slots.busy (slots_busy), .\sequencer.state_q (state), .\sequencer.zeroizing_q (zeroizing),
      .\sequencer.secret_q (rtl_secret), .\sequencer.bars_q (rtl_bars), .\sequencer.count_q (count),
      .\sequencer.from_engine_q (from_engine), .\sequencer.shift_q (shift),
      .\sequencer.operation_q (rtl_operation), .\sequencer.pending_q (pending), .\sequencer.sources (sources),
      .\sequencer.mover.valid_q (moving), .\sequencer.mover.write (moves), .\sequencer.mover.done (moved),
      .\sequencer.mover.index_0 (index), .start, .zeroize
  );

  // The step, as it leaves the program's memory. What follows a stop can only be a zeroize's erasing.
  reg [1:0] word_of_step;
  reg [6:0] operation;
  reg short_message, headless;
  always @(posedge clk) begin
    word_of_step <= program_address[1:0];
    if (fetched && word_of_step == 0) operation[4:0] <= program_word[4:0];
    if (fetched && word_of_step == 1) begin
      operation[6:5] <= program_word[31:30];
      short_message <= program_word[9:0] <= 10'd64;
      headless <= program_word[29:10] == 0;
    end
    if (engine_rst) operation <= ERASE;
  end

  // The manual's rules, with a bit for each source. `kind` is the operation, but for the choice of a hash.
  wire [6:0] kind = operation[6] && operation != 87 && operation != 95 && operation != 120 ?
                    operation & ~7'd24 : operation;
  wire copies = operation == SHIFT || operation == REVERSE;
  wire tags = kind == 99 || kind == 101;
  reg [15:0] exempt, must_be_public, message;
  always @* begin
    case (kind)
      5, 8, 16, 21, 48, 49: exempt = 1 << 3;           // a^e, k·P and X25519
      7: exempt = 5'b11111 << 4;                       // RSA
      10: exempt = 1 << 1 | 1 << 2;                    // ECDSA's last product
      22, 27, 56: exempt = 1 << 7 | 1 << 8;            // ECDSA, and Ed25519's R and A
      50: exempt = 1 << 7;                             // A
      57: exempt = 1 << 1 | 1 << 3 | 1 << 7 | 1 << 8;  // S
      99: exempt = 1 << 2 | 1 << 3;                    // tags
      101: exempt = 1 << 0 | 1 << 2 | 1 << 3;
      default: exempt = 0;
    endcase
    case (kind)
      6, 7: must_be_public = 1 << 3;        // public exponents
      16: must_be_public = ~(1 << 3);       // the ladder's point and curve
      23, 61, 62, 63: must_be_public = ~0;  // verifications, validation and decompression
      70: must_be_public = 1 << 0;          // the nonce's order
      99, 101: must_be_public = 1 << 1;     // a tag's message
      default: must_be_public = 0;
    endcase
    case (kind)
      64: message = (short_message && headless ? 0 : 1 << 1) | 1 << 2 | 1 << 3;
      65, 66: message = 1 << 1 | 1 << 2 | 1 << 3;
      67: message = short_message ? 0 : 1 << 1;
      68, 69: message = 1 << 1;
      70, 87, 95, 120: message = ~0;
      default: message = 0;
    endcase
  end

  wire loads = wr_enable != 0, stores = busy && stored_bytes != 0, is_number = source[7];
  wire [4:0] target = store_address[11:7];

  // The step's engine has answered `ok`.
  reg accepted;
  wire [4:0] ok;
  for (genvar i = 0; i < 5; i++) assign ok[i] = rsp_valid[i] && rsp_status[3*i+:3] == 0;
  always @(posedge clk) accepted <= !rst && !clear && (accepted || (ok & engines) != 0);

  // What the bus reads.
  reg [2:1] asked = 0, of_slots, allowed;
  reg [31:0] last_word;
  always @(posedge clk) begin
    asked <= {asked[1], read && started};
    of_slots <= {of_slots[1], read_address[15:14] == 1};
    allowed <= {allowed[1], !busy && !write_only[read_address[13:9]] && load_address == read_address[13:2]};
    last_word <= loaded_word;
  end
  always @* begin
    if (started && read_data != 0) begin
      unasked: assert (asked[2]);
      reading: assert (of_slots[2] ? allowed[2] && read_data == last_word : read_data == register);
    end
  end

  // How marks rise and fall. While `clearing`, each cycle since a slot's word 127 has cleared the next lower.
  reg clearing = 0, cleared = 0;
  reg [11:0] last_address;
  reg [4:0] slot;
  reg was_reset, was_sealed, was_barred, bus_sealed, responded;
  wire clears = &stored_bytes && stored_word == 0 &&
                (&store_address[6:0] || clearing && store_address + 1'b1 == last_address);
  always @(posedge clk) begin
    clearing <= clears;
    last_address <= store_address;
    cleared <= clearing && last_address == {any_slot, 7'd0} && stored_bytes == 0;

    slot <= any_slot;
    {was_reset, was_sealed, was_barred} <= {rst, sealed[any_slot], barred[any_slot]};
    bus_sealed <= write && !write_denied && write_address[15:2] == 6 &&
                  write_strobes[any_slot[4:3]] && write_data[any_slot];
    responded <= operation == RESPOND && accepted;
  end
  always @* begin
    if (started) either_mark: assert (write_only == (sealed | barred));
    if (started && was_reset) resetting: assert (&sealed_q && &barred_q);
    if (settled && bus_sealed) marking: assert (sealed[slot]);
    if (settled && was_sealed && !sealed[slot]) unsealing: assert (cleared);
    if (settled && was_barred && !barred[slot]) unbarring: assert (cleared || responded && !was_sealed);
  end

  // Where a word comes from: the source's slot, four cycles after its address; the program; or the step's engine.
  // It is 0 if that is 0, whatever the memory and the engines put out otherwise. A shift adds the word above.
  // An engine is asked for the step's own operation, which for ECDSA's last product is a product, or to zeroize.
  wire [31:0] engine_word = engines[MONTGOMERY] ? rd_data[31:0] : engines[HASH] ? rd_data[95:64] : rd_data[63:32];
  reg [3:1] memory_zero, engine_zero;
  reg [4:0] last_valid;
  reg above_zero;
  wire zero = !loads && !copies ? operation == ERASE || engine_zero[3] :
              is_number ? source[6:0] == 0 : memory_zero[3];
  always @(posedge clk) begin
    memory_zero <= {memory_zero[2:1], loaded_word == 0};
    engine_zero <= {engine_zero[2:1], engine_word == 0};
    last_valid <= req_valid;
    above_zero <= zero || !(moves && operation == SHIFT);
  end
  always @* begin
    if (started && loads && zero) operand_origin: assert (wr_data == 0);
    if (started && stores && zero && above_zero) result_origin: assert (stored_word == 0);
    if (started && (req_valid & ~last_valid) != 0) begin
      request: assert (req_op == (operation == ERASE ? 5'd15 : operation == 10 ? 5'd1 : operation[4:0]));
    end
  end

  // What a step takes from marked slots, and what follows from that.
  reg [4:1] of_hidden, of_barred;
  wire takes = (loads || stores && copies) && !is_number;
  wire takes_hidden = takes && of_hidden[4], takes_barred = takes && of_barred[4];
  wire [3:0] number = copies ? 4'd1 : wr_slot;
  reg secret_q, bars_q;
  wire secret = secret_q || takes_hidden && !exempt[number];
  wire bars = bars_q || takes_barred && !exempt[number] || takes_hidden && message[number];
  always @(posedge clk) begin
    of_hidden <= {of_hidden[3:1], write_only[load_address[11:7]]};
    of_barred <= {of_barred[3:1], barred[load_address[11:7]]};
    {secret_q, bars_q} <= rst || clear ? 2'b00 : {secret, bars};
  end
  always @* begin
    if (started) begin
      if (stores && secret) sealing: assert (sealed[target]);
      if (stores && bars) barring: assert (sealed[target] && barred[target]);
      if (stores && operation == COMMIT && !rd_slot) withholding: assert (barred[target]);
      if (takes_hidden) public_source: assert (!must_be_public[number]);
      if (takes_hidden) public_engine: assert (!engines[KOBLITZ] && !engines[ADDER] && (engines[LADDER] || !wr_enable[1]));
      if (takes_barred) tagging: assert (!tags);
    end
  end

  // The lemmas that make the above inductive. They are proven with it.
  localparam integer IDLE = 0, CHOOSE = 5, LOOK = 6, LOAD = 8, REQUEST = 9, WAIT = 10, AIM = 11, STORE = 13,
                     JUDGE = 14, FAIL = 16;
  wire in_step = state[JUDGE:CHOOSE] != 0 && !zeroizing, in_result = state[JUDGE:AIM] != 0;
  wire [10:0] remaining = sources >> count;
  wire [4:0] engine = copies || operation == ERASE ? 0 : operation[6] ? 1 << HASH : operation == 16 ? 1 << LADDER :
                      operation == 17 ? 1 << KOBLITZ : operation == 18 ? 1 << ADDER : 1 << MONTGOMERY;
  always @* begin
    if (started) begin
      assert (state != 0 && (state & state - 1'b1) == 0);
      assert (slots_busy == busy && busy == (!state[IDLE] || start || zeroize));
      if (start) assert (state[IDLE]);
      if (moving != 0 || moves || moved) assert (state[LOAD] || state[STORE] || engine_rst);
      if (state[LOAD] || state[STORE]) assert (moving != 0 || moves);
      if (in_step || zeroizing && !engine_rst) begin
        assert ((!secret_q || rtl_secret) && (!bars_q || rtl_bars && rtl_secret));
      end
      if (zeroizing) assert (state[REQUEST:IDLE] == 0 && !state[JUDGE] && !state[FAIL]);
      if (zeroizing && !engine_rst) assert (operation == ERASE && rtl_operation == 0 && !from_engine);
      if (zeroizing && state[STORE]) assert (source == 128);
      if (zeroizing && state[WAIT]) assert (program_address[6:2] == 31);
      if (stores && operation == ERASE) assert (clears);
      if (in_step) begin
        assert (!fetched && operation == rtl_operation && engines == engine);
        assert (short_message == (req_mod_bytes <= 10'd64) && headless == ({req_exp_bytes, req_prime_bytes} == 0));
        assert (req_mod_bytes <= 10'd512 && req_exp_bytes <= 10'd512 && req_prime_bytes <= 10'd512);
        if (state[CHOOSE]) assert (pending == remaining && (count <= 1 || !copies));
        if (state[LOAD:LOOK] != 0 || copies && in_result) assert ({pending, 1'b1} == remaining);
        if (state[WAIT:LOAD] != 0) assert (!copies);
        if (copies && in_result && !is_number) begin
          assert ((rtl_secret || !write_only[source[4:0]]) && (rtl_bars || !barred[source[4:0]]));
        end
        if (operation == ERASE) assert (in_result && (state[AIM] || source == 128));
        assert (from_engine == (in_result && engines != 0) && (accepted || !from_engine));
        if (shift != 0) assert (copies && in_result);
        if (moving[0] && index[7]) assert (state[LOAD] && (operation == 4 || operation == 26) && count == 1);
      end
    end
  end
endmodule
