// Moves numbers between the working memory and the slots or the inverter, LANE bytes each cycle.
//
//   load    `bytes` bytes from `address` on, and zeros above them, into the variable at `unit`
//   store   the lanes that hold the low `bytes` bytes of the variable, to `address` on
//   erase   zeros into all of both memories, in a cycle for each lane or word of the larger
//
// The variable has top + 1 words, and as many in its upper half if it is `wide`. With none of the
// three commands, `slot_read_address` follows `address` one cycle late. A load of whole lanes that
// `masks` clears the top bit; one that `clamps` as well sets the next, and clears the lowest three.
// `load`, `store` and `erase` are pulses; the other inputs stay as they are until `done`.
`default_nettype none

module pk_mont_mover #(
    parameter integer WORD       = 272,  // a multiple of 8*LANE
    parameter integer LANE       = 2,    // 1 or 2
    parameter integer INDEX_BITS = 4,
    parameter integer DEPTH      = 2048, // of the working memory
    parameter integer ADDRESS    = 11    // its bits, at most 14
) (
    input  wire                  clk,
    input  wire                  rst,
    input  wire                  load, store, erase,
    input  wire [          12:0] address,
    input  wire [          10:0] bytes,
    input  wire [           6:0] unit,
    input  wire                  wide, masks, clamps,
    input  wire [INDEX_BITS-1:0] top,
    output wire                  done,

    output reg  [          12:0] slot_read_address,
    input  wire [    8*LANE-1:0] slot_read_lane,
    output wire                  slot_write,
    output reg  [          12:0] slot_write_address,
    output wire [    8*LANE-1:0] slot_write_lane,

    output reg                   work_read,
    output wire [INDEX_BITS+4:0] work_read_address,
    output wire                  work_write,
    output reg  [   ADDRESS-1:0] work_write_address,
    output reg  [      WORD-1:0] work_write_data,  // the shift register between lanes and words
    input  wire [      WORD-1:0] work_read_data
);
  localparam integer LAST_LANE = WORD / 8 / LANE - 1, BEFORE_LAST_LANE = LAST_LANE - 1;
  localparam integer SLOT_LANES = 8192 / LANE;
  localparam integer LAST_ERASED = (DEPTH > SLOT_LANES ? DEPTH : SLOT_LANES) - 1;

  // Stage 0 counts, and addresses what is read. That arrives in stage 2, and is in the shift
  // register in stage 3, where it is written.
  reg active_q, first_q, loading_q, erasing_q, upper_q, word_end_q, at_top_q, erased_q;
  reg [5:0] lane_q;
  reg [INDEX_BITS-1:0] index_q, below_top_q;
  reg [11:0] left_q;  // bytes, less one: negative once they are all moved
  reg [13:0] erasure_q;

  wire finished = erasing_q ? erased_q : word_end_q && at_top_q && upper_q == wide;
  assign work_read_address = {unit | {4'd0, upper_q, 2'd0}, {INDEX_BITS - 2{1'b0}}} | {5'd0, index_q};

  always @(posedge clk) begin
    below_top_q <= top - 1'b1;
    first_q     <= !active_q;
    erasure_q   <= erasing_q ? erasure_q + 1'b1 : 14'd0;
    erased_q    <= erasing_q && erasure_q == LAST_ERASED[13:0] - 1'b1;
    if (!active_q) begin
      {active_q, loading_q, work_read, erasing_q} <= {load || store || erase, load, store, erase};
      {upper_q, index_q, lane_q} <= 0;
      word_end_q <= LAST_LANE == 0;
      at_top_q <= top == 0;
      slot_read_address <= address;
      left_q <= {1'b0, bytes} - 1'b1;
    end else begin
      slot_read_address <= slot_read_address + LANE[12:0];
      if (!left_q[11]) left_q <= left_q - LANE[11:0];
      lane_q <= word_end_q ? 6'd0 : lane_q + 1'b1;
      word_end_q <= LAST_LANE == 0 || lane_q == BEFORE_LAST_LANE[5:0];
      if (word_end_q) begin
        index_q  <= at_top_q ? {INDEX_BITS{1'b0}} : index_q + 1'b1;
        at_top_q <= at_top_q ? top == 0 : index_q == below_top_q;
        if (at_top_q) upper_q <= 1'b1;
      end
    end
    if (rst || active_q && finished) {active_q, loading_q, work_read, erasing_q} <= 4'd0;
  end

  reg [1:0] take_bytes_1;
  reg first_1, last_1, sets_2;
  reg [2:1] write_word_q;
  reg [3:1] write_lane_q, finished_q;
  reg take_word_1;
  reg [12:0] slot_address_1, slot_address_2;
  reg [ADDRESS-1:0] word_address_1;

  /* verilator lint_off UNUSEDSIGNAL */  // the lowest lane leaves, and a lane may be one byte
  wire [15:0] taken_1 = {{8{take_bytes_1[1]}}, {8{take_bytes_1[0]}}};
  reg [8*LANE-1:0] mask_2;
  wire [8*LANE-1:0] lane_2 = slot_read_lane & mask_2 | {1'b0, sets_2, {8 * LANE - 2{1'b0}}};
  wire [WORD+8*LANE-1:0] joined = {lane_2, work_write_data};
  /* verilator lint_on UNUSEDSIGNAL */
  wire [WORD-1:0] shifted = joined[8*LANE+:WORD];
  wire [WORD-1:0] shift_register_d;
  pk_mont_select #(WORD) refill (clk, take_word_1, work_read_data, shifted, shift_register_d);

  always @(posedge clk) begin
    take_bytes_1 <= loading_q && !left_q[11] ? {left_q != 0, 1'b1} : 2'd0;
    first_1      <= first_q && clamps;
    last_1       <= loading_q && masks && left_q == LANE[11:0] - 1'b1;
    mask_2       <= taken_1[8*LANE-1:0] & ~{last_1, {8 * LANE - 4{1'b0}}, {3{first_1}}};
    sets_2       <= last_1 && clamps;
    take_word_1  <= erasing_q || work_read && lane_q == 0;  // with no read, the word is 0
    write_word_q <= {write_word_q[1], erasing_q || loading_q && word_end_q};
    write_lane_q <= {write_lane_q[2:1], erasing_q || work_read && !left_q[11]};
    finished_q   <= {finished_q[2:1], active_q && finished};

    slot_address_1 <= slot_read_address;
    slot_address_2 <= slot_address_1;
    slot_write_address <= slot_address_2;
    word_address_1 <= erasing_q ? erasure_q[ADDRESS-1:0]
                                : {{ADDRESS - INDEX_BITS - 5{1'b0}}, work_read_address};
    work_write_address <= word_address_1;
    work_write_data <= shift_register_d;

    // The address's reset keeps it out of a LUT's shift register, whose output is slow.
    if (rst) {write_word_q, write_lane_q, finished_q, slot_write_address} <= 0;
  end

  assign work_write      = write_word_q[2];
  assign slot_write      = write_lane_q[3];
  assign slot_write_lane = work_write_data[8*LANE-1:0];
  assign done            = finished_q[3];
endmodule

`default_nettype wire
