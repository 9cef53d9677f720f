// Moves numbers between the operand slots and the working memory, a byte each cycle.
//
//   load    `bytes` bytes from `address` on, and zeros above them, into the variable at `unit`
//   store   the low `bytes` bytes of the variable, to `address` on
//   erase   zeros into all of both memories, in 8,192 cycles
//
// The variable has top + 1 words, and as many in its upper half if it is `wide`. With none of the
// three commands, `slot_read_address` follows `address` one cycle late.
// `load`, `store` and `erase` are pulses; the other inputs stay as they are until `done`.
`default_nettype none

module pk_mont_mover #(
    parameter integer WORD       = 272,  // a multiple of 8
    parameter integer INDEX_BITS = 4     // at most 6
) (
    input  wire                  clk,
    input  wire                  rst,
    input  wire                  load, store, erase,
    input  wire [          12:0] address,
    input  wire [          10:0] bytes,
    input  wire [           7:0] unit,
    input  wire                  wide,
    input  wire [INDEX_BITS-1:0] top,
    output wire                  done,

    output reg  [          12:0] slot_read_address,
    input  wire [           7:0] slot_read_byte,
    output wire                  slot_write,
    output reg  [          12:0] slot_write_address,
    output wire [           7:0] slot_write_byte,

    output wire                  work_read,
    output wire [INDEX_BITS+5:0] work_read_address,
    output wire                  work_write,
    output reg  [INDEX_BITS+5:0] work_write_address,
    output reg  [      WORD-1:0] work_write_data,  // the shift register between bytes and words
    input  wire [      WORD-1:0] work_read_data
);
  localparam integer LAST_BYTE = WORD / 8 - 1;

  // Stage 0 counts, and addresses what is read. That arrives in stage 2, and is in the shift
  // register in stage 3, where it is written.
  reg loading_q, storing_q, erasing_q, upper_q;
  reg [5:0] byte_q;
  reg [INDEX_BITS-1:0] index_q;
  reg [10:0] left_q;

  wire active = loading_q || storing_q || erasing_q;
  wire word_end = byte_q == LAST_BYTE[5:0];
  wire finished = erasing_q ? &slot_read_address : word_end && index_q == top && upper_q == wide;
  assign work_read_address =
      erasing_q ? slot_read_address[INDEX_BITS+5:0] :
      {unit | {5'd0, upper_q, 2'd0}, {INDEX_BITS - 2{1'b0}}} | {6'd0, index_q};

  always @(posedge clk) begin
    if (!active) begin
      {loading_q, storing_q, erasing_q} <= {load, store, erase};
      {upper_q, index_q, byte_q} <= 0;
      slot_read_address <= address;
      left_q <= bytes;
    end else begin
      slot_read_address <= slot_read_address + 1'b1;
      if (left_q != 0) left_q <= left_q - 1'b1;
      byte_q <= word_end ? 6'd0 : byte_q + 1'b1;
      if (word_end) index_q <= index_q == top ? {INDEX_BITS{1'b0}} : index_q + 1'b1;
      if (word_end && index_q == top) upper_q <= 1'b1;
    end
    if (rst || active && finished) {loading_q, storing_q, erasing_q} <= 3'd0;
  end

  reg [2:1] take_byte_q, write_word_q;
  reg [3:1] write_byte_q, finished_q;
  reg take_word_1;
  reg [12:0] slot_address_1, slot_address_2;
  reg [INDEX_BITS+5:0] word_address_1;

  /* verilator lint_off UNUSEDSIGNAL */  // the lowest byte leaves
  wire [WORD+7:0] joined = {take_byte_q[2] ? slot_read_byte : 8'd0, work_write_data};
  /* verilator lint_on UNUSEDSIGNAL */
  wire [WORD-1:0] shifted = joined[WORD+7:8];
  wire [WORD-1:0] shift_register_d;
  pk_mont_select #(WORD) refill (clk, take_word_1, work_read_data, shifted, shift_register_d);

  always @(posedge clk) begin
    take_byte_q  <= {take_byte_q[1], loading_q && left_q != 0};
    take_word_1  <= erasing_q || storing_q && byte_q == 0;  // with no read, the word is 0
    write_word_q <= {write_word_q[1], erasing_q || loading_q && word_end};
    write_byte_q <= {write_byte_q[2:1], erasing_q || storing_q && left_q != 0};
    finished_q   <= {finished_q[2:1], active && finished};
    if (rst) {write_word_q, write_byte_q, finished_q} <= 0;

    slot_address_1     <= slot_read_address;
    slot_address_2     <= slot_address_1;
    slot_write_address <= slot_address_2;
    word_address_1     <= work_read_address;
    work_write_address <= word_address_1;
    work_write_data    <= shift_register_d;
  end

  assign work_read       = storing_q;
  assign work_write      = write_word_q[2];
  assign slot_write      = write_byte_q[3];
  assign slot_write_byte = work_write_data[7:0];
  assign done            = finished_q[3];
endmodule

`default_nettype wire
