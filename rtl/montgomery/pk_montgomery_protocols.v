// The whole Montgomery engine: what pk_montgomery does, and ECDSA on prime curves, X25519 and Ed25519,
// with a comb for k*G. docs/montgomery.md lists the operations and their slots.
//
// Write the operands into their slots, send a request with the operation and the lengths in bytes,
// await the response, and read the result. Operands stay in their slots.
// A refused request changes no result slot. `rst` aborts a request in any cycle.
//
// The cycles of an accepted request depend on the operation, on the stated lengths, and on whether
// its curve or its key is the one that the engine has kept. Beyond that, only a curve's prime, a
// public exponent, and the operands of a verification, a validation or a decompression change them.
`default_nettype none

module pk_montgomery_protocols #(
    parameter integer DSPS           = 120,   // at most so many: 120 is `fast`, and 18 is `lean`
    parameter integer MAX_BITS       = 4096,  // a multiple of 8, up to 4,096 and below 64 words
    // The array's word has LIMBS*LIMB_BITS bits. 0 stands for the most that DSPS allows.
    parameter integer LIMBS          = 0,
    parameter integer LIMB_BITS      = 0,
    parameter integer FOLD           = 1,     // for P-256's prime and 2^255 - 19, if the word has 272 bits
    parameter integer COMB           = 1,
    // Up to 72. A longer modulus takes Fermat's theorem.
    parameter integer INVERTER_BYTES = DSPS < 120 ? 48 : 72,
    parameter integer CURVE25519     = 1,     // X25519 and Ed25519, if a curve may have 32 bytes
    parameter integer BLINDING       = 0,     // 1 adds the blinded operations
    parameter integer CHECKS         = 1,     // 0 only to study faults: blinded RSA goes unchecked
    // Of a multiplier's wider input; 18 for a Lattice ECP5, which then takes up to twice DSPS of them.
    parameter integer DSP_BITS       = 25
) (
    input  wire        clk,
    (* X_INTERFACE_INFO = "xilinx.com:signal:reset:1.0 rst RST",
       X_INTERFACE_PARAMETER = "POLARITY ACTIVE_HIGH" *)
    input  wire        rst,

    input  wire        wr_enable,        // ignored from a request until its response is valid
    input  wire [ 3:0] wr_slot,
    input  wire [ 6:0] wr_index,         // of a 32-bit word; 0 is the least significant
    input  wire [31:0] wr_data,
    input  wire        rd_slot,          // 0: the result, or x; 1: y
    input  wire [ 6:0] rd_index,
    output wire [31:0] rd_data,          // one cycle later

    input  wire        req_valid,
    output wire        req_ready,
    input  wire [ 4:0] req_op,
    input  wire [ 9:0] req_mod_bytes,    // of the modulus, the operands and the result
    input  wire [ 9:0] req_exp_bytes,    // of the exponent or the scalars
    input  wire [ 9:0] req_prime_bytes,  // of each of the five CRT values

    output wire        rsp_valid,
    input  wire        rsp_ready,
    output wire [ 2:0] rsp_status,
    output wire        rsp_infinity,     // the result is the point at infinity
    output wire [12:0] rsp_r_bits        // MONTGOMERY_PRODUCT's R is 2^rsp_r_bits
);
  // An array's merit is its width, and among equals that it takes few DSPs. It is 0 for one that
  // takes more than `dsps`, or whose word is not whole bytes.
  function integer merit(input integer limbs, input integer bits, input integer dsps);
    integer cost;
    begin
      cost  = limbs * (limbs + 1) / 2 * ((bits + 23) / 24) * ((bits + 16) / 17);
      merit = cost <= dsps && limbs * bits % 8 == 0 ? 1000 * limbs * bits - cost : 0;
    end
  endfunction

  function integer best_limb_bits(input integer limbs, input integer dsps);
    integer bits, best;
    begin
      best = 8;
      for (bits = 4; bits <= 68; bits = bits + 4) begin
        if (merit(limbs, bits, dsps) > merit(limbs, best, dsps)) best = bits;
      end
      best_limb_bits = best;
    end
  endfunction

  function integer best_limbs(input integer dsps);
    integer limbs, best;
    begin
      best = 1;
      for (limbs = 2; limbs <= 4; limbs = limbs + 1) begin
        if (merit(limbs, best_limb_bits(limbs, dsps), dsps) >
            merit(best, best_limb_bits(best, dsps), dsps)) best = limbs;
      end
      best_limbs = best;
    end
  endfunction

  localparam integer ARRAY_LIMBS = LIMBS != 0 ? LIMBS : best_limbs(DSPS);
  localparam integer ARRAY_BITS = LIMB_BITS != 0 ? LIMB_BITS : best_limb_bits(best_limbs(DSPS), DSPS);
  localparam integer WORD = ARRAY_LIMBS * ARRAY_BITS, LANE = WORD % 16 == 0 ? 2 : 1;
  localparam integer MAX_WORDS = MAX_BITS / WORD + 1;
  localparam integer INDEX_BITS = MAX_WORDS > 4 ? $clog2(MAX_WORDS) : 2;
  // A curve's numbers take a quarter of the room of the longest.
  localparam integer QUARTER_BYTES = (WORD / 8 << (INDEX_BITS - 2)) - 1;
  localparam integer ROOM_BYTES = QUARTER_BYTES < MAX_BITS / 8 ? QUARTER_BYTES : MAX_BITS / 8;
  localparam integer P521_BYTES = 66;
  localparam integer CURVE_BYTES = ROOM_BYTES < P521_BYTES ? ROOM_BYTES : P521_BYTES;
  localparam integer FOLDS = FOLD != 0 && WORD == 272 && CURVE_BYTES >= 32 ? 1 : 0;
  localparam integer HAS_25519 = CURVE25519 != 0 && CURVE_BYTES >= 32 ? 1 : 0;
  localparam integer WORDS_25519 = 256 / WORD + 1;
  localparam integer INVERTED_BYTES = INVERTER_BYTES < MAX_BITS / 8 ? INVERTER_BYTES : MAX_BITS / 8;

  // The working memory, in words: 320 units, and three coordinates for each of the comb's 128 points.
  localparam integer UNIT_BITS = INDEX_BITS - 2, POINT_BITS = $clog2(8 * CURVE_BYTES / WORD + 1);
  localparam integer UNITS_END = 320 << UNIT_BITS, PLANE = 128 << POINT_BITS;
  localparam integer COMB_BASE = COMB != 0 ? (UNITS_END + PLANE - 1) / PLANE * PLANE : 0;
  localparam integer DEPTH = COMB != 0 ? COMB_BASE + 3 * PLANE : UNITS_END, ADDRESS = $clog2(DEPTH);
  // edwards25519's comb takes the upper half of each coordinate, if it fits there.
  localparam integer SECOND_COMB = 2 * WORDS_25519 <= 1 << POINT_BITS ? (1 << POINT_BITS) / 2 : 0;

  generate
    if (DSPS < 1) begin : g_check_dsps
      ERROR_pk_montgomery_DSPS_below_1 error ();
    end
    if (WORD % 8 != 0) begin : g_check_word
      ERROR_pk_montgomery_word_is_not_whole_bytes error ();
    end
    if (MAX_BITS < 8 || MAX_BITS > 4096 || MAX_BITS % 8 != 0) begin : g_check_bits
      ERROR_pk_montgomery_MAX_BITS_is_no_multiple_of_8_up_to_4096 error ();
    end
    if (MAX_WORDS > 64) begin : g_check_words
      ERROR_pk_montgomery_MAX_BITS_needs_more_DSPS error ();
    end
    if (INVERTER_BYTES < 0 || INVERTER_BYTES > 72) begin : g_check_inverter
      ERROR_pk_montgomery_INVERTER_BYTES_outside_0_to_72 error ();
    end
  endgenerate

  wire busy, issue, issue_ready, idle, carry;
  wire fold, square, twice, a_is_k, b_is_one, has_c, subtract, test;
  wire [INDEX_BITS-1:0] top;
  wire [1:0] shape, write_when;
  wire [6:0] a, c, entry, parent;
  wire [8:0] b, d;
  wire [19:0] indices;
  wire [3:0] distance_ab, distance_c;
  /* verilator lint_off UNUSEDSIGNAL */  // some are for the inverter alone
  wire load, store, erase, erasing, invert, inverting, with_inverter, move_wide, move_done;
  /* verilator lint_on UNUSEDSIGNAL */
  wire from_constant, masks, clamps;
  wire lane_write, work_read, work_write;
  wire [12:0] move_address, lane_read_address, lane_write_address;
  wire [10:0] bytes;
  wire [8*LANE-1:0] slot_lane, inverse_lane, constant_lane, written_lane;
  wire [INDEX_BITS+4:0] work_read_address;
  wire [ADDRESS-1:0] work_write_address, address_b, address_d;
  wire [WORD-1:0] work_write_data, work_read_data;

  pk_mont_sequencer #(
      .WORD_BYTES(WORD / 8), .LANE(LANE), .INDEX_BITS(INDEX_BITS), .MAX_BYTES(MAX_BITS / 8),
      .CURVE_BYTES(CURVE_BYTES), .FOLD(FOLDS), .COMB(COMB), .SECOND_COMB(SECOND_COMB),
      .CURVE25519(HAS_25519), .INVERTER_BYTES(INVERTED_BYTES), .BLINDING(BLINDING), .CHECKS(CHECKS)
  ) sequencer (
      .clk(clk), .rst(rst), .req_valid(req_valid), .req_ready(req_ready), .req_op(req_op),
      .req_mod_bytes(req_mod_bytes), .req_exp_bytes(req_exp_bytes),
      .req_prime_bytes(req_prime_bytes), .rsp_valid(rsp_valid), .rsp_ready(rsp_ready),
      .rsp_status(rsp_status), .rsp_infinity(rsp_infinity), .r_bits(rsp_r_bits), .busy(busy),
      .top(top), .issue(issue), .issue_ready(issue_ready), .idle(idle), .carry(carry),
      .shape(shape), .write_when(write_when), .a(a), .b(b), .c(c), .d(d), .fold(fold),
      .square(square), .twice(twice), .a_is_k(a_is_k), .b_is_one(b_is_one), .has_c(has_c),
      .subtract(subtract), .test(test), .distance_ab(distance_ab), .distance_c(distance_c),
      .indices(indices), .entry(entry), .parent(parent), .load(load), .store(store), .erase(erase),
      .invert(invert), .erasing(erasing), .with_inverter(with_inverter),
      .from_constant(from_constant), .masks(masks), .clamps(clamps),
      .move_address(move_address), .bytes(bytes), .move_wide(move_wide), .move_done(move_done),
      .inverting(inverting), .slot_lane(slot_lane)
  );

  pk_mont_operands #(UNIT_BITS, POINT_BITS, COMB_BASE, SECOND_COMB, ADDRESS)
      locate_b (b, indices, entry, parent, address_b),
      locate_d (d, indices, entry, parent, address_d);
  wire [ADDRESS-1:0] address_a = {{ADDRESS - 7{1'b0}}, a} << UNIT_BITS;
  wire [ADDRESS-1:0] address_c = {{ADDRESS - 7{1'b0}}, c} << UNIT_BITS;

  pk_mont_datapath #(
      .LIMBS(ARRAY_LIMBS), .LIMB_BITS(ARRAY_BITS), .INDEX_BITS(INDEX_BITS), .DEPTH(DEPTH),
      .ADDRESS(ADDRESS), .FOLD(FOLDS), .CURVE25519(HAS_25519), .DSP_BITS(DSP_BITS)
  ) datapath (
      .clk(clk), .rst(rst), .top(top), .valid(issue), .ready(issue_ready), .idle(idle),
      .shape(shape), .a(address_a), .b(address_b), .c(address_c), .d(address_d), .fold(fold),
      .square(square), .twice(twice), .a_is_k(a_is_k), .k(a[3:0]), .b_is_one(b_is_one),
      .has_c(has_c), .subtract(subtract), .test(test), .write_when(write_when),
      .distance_ab(distance_ab), .distance_c(distance_c), .carry(carry),
      .direct_read(work_read), .direct_read_address(work_read_address),
      .direct_write(work_write), .direct_write_address(work_write_address),
      .direct_write_data(work_write_data), .direct_read_data(work_read_data)
  );

  // An inverse has a sign, and so fills its variable whatever the stated length.
  pk_mont_mover #(
      .WORD(WORD), .LANE(LANE), .INDEX_BITS(INDEX_BITS), .DEPTH(DEPTH), .ADDRESS(ADDRESS)
  ) mover (
      .clk(clk), .rst(rst), .load(load), .store(store), .erase(erase), .address(move_address),
      .bytes(bytes | {with_inverter && load, 10'd0}), .unit(d[6:0]), .wide(move_wide), .top(top),
      .masks(masks), .clamps(clamps), .done(move_done), .slot_read_address(lane_read_address),
      .slot_read_lane(with_inverter ? inverse_lane : from_constant ? constant_lane : slot_lane),
      .slot_write(lane_write), .slot_write_address(lane_write_address), .slot_write_lane(written_lane),
      .work_read(work_read), .work_write(work_write), .work_read_address(work_read_address),
      .work_write_address(work_write_address), .work_write_data(work_write_data),
      .work_read_data(work_read_data)
  );

  pk_mont_slots #(.LANE(LANE)) slots (
      .clk(clk), .busy(busy), .wr_enable(wr_enable), .wr_slot(wr_slot), .wr_index(wr_index),
      .wr_data(wr_data), .rd_slot(rd_slot), .rd_index(rd_index), .rd_data(rd_data),
      .read_address(lane_read_address), .read_lane(slot_lane), .write(lane_write && !with_inverter),
      .write_address(lane_write_address), .write_lane(written_lane)
  );

  generate
    if (INVERTED_BYTES != 0) begin : g_inverter
      pk_mont_inverter #(.BYTES(INVERTED_BYTES), .LANE(LANE)) inverter (
          .clk(clk), .rst(rst), .next(store && with_inverter || erasing),
          .write(lane_write && with_inverter), .write_address(lane_write_address[6:0]),
          .write_lane(written_lane), .start(invert), .bytes(bytes[6:0]), .busy(inverting),
          .read_address(lane_read_address[8:0]), .read_lane(inverse_lane)
      );
    end else begin : g_no_inverter
      assign {inverting, inverse_lane} = 0;
    end

    if (HAS_25519 != 0) begin : g_constants
      pk_mont_constants #(.R_BITS(WORDS_25519 * WORD), .LANE(LANE)) constants (
          .clk(clk), .which(lane_read_address[12:9]), .address(lane_read_address[5:0]),
          .lane(constant_lane)
      );
    end else begin : g_no_constants
      assign constant_lane = 0;
    end
  endgenerate
endmodule

`default_nettype wire
