// Runs jobs, each of which appends some bytes to a stream of 32-bit words, four bytes a cycle.
//
// The bytes come from the memory or are constants. A job says where in a block the stream stands;
// the bytes of an unfinished word wait here for the next job. Each finished word comes out with its
// first byte on top, the tag of the job that finished it, and the address `target` + its place.
// A job may follow another without a gap. Latency: four cycles. Timing does not depend on data.
`default_nettype none

module pk_sha2_reader #(
    parameter integer TAG_BITS = 1
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        wipe,
    input  wire [ 1:0] hash,
    input  wire [60:0] count,  // of the message's bytes
    input  wire        room,   // without it a job pauses, unless it is at its last word
    output wire        busy,

    input  wire                start,       // only if `ready`
    output reg                 ready,       // no job runs, or it is at its last word
    input  wire [         9:0] bytes,       // up to 512
    input  wire [         6:0] place,       // of the first byte, in the block
    // At most one of these five is the source, which otherwise is zeros.
    input  wire                of_memory, of_initial, of_count, of_bit_count, of_marker,
    input  wire [         9:0] source,      // the address of the first word
    input  wire                reversed,    // the last byte comes first
    input  wire                descending,  // the last word comes first, and has the last place
    input  wire [         7:0] mask,        // is added to each byte, modulo 2
    input  wire [         7:0] target,
    input  wire [TAG_BITS-1:0] tag,

    output wire [ 9:0] read_address,
    input  wire [31:0] read_word,  // one cycle later, with its first byte at the bottom

    output reg  [TAG_BITS-1:0] out_tag,  // 0 without a word
    output reg  [         7:0] out_address,
    output reg  [        31:0] out_word
);
  localparam [31:0] MARKER = 32'h80000000;  // the first bit of the padding

  function [31:0] swap(input [31:0] word);
    swap = {word[7:0], word[15:8], word[23:16], word[31:24]};
  endfunction

  // Stage 0 makes a beat of up to four bytes from each word of the source.
  reg active_0, first_0, reversed_0, descending_0;
  reg of_memory_0, of_initial_0, of_count_0, of_bit_count_0, of_marker_0;
  reg [9:0] source_0;
  reg [6:0] index_0, left_0, place_0;
  reg [1:0] odd_0;  // the bytes of the source's last word, modulo 4
  reg [7:0] mask_0, target_0;
  reg [TAG_BITS-1:0] tag_0;

  wire [6:0] top = bytes[8:2] - {6'd0, bytes[1:0] == 0};  // the index of the source's last word
  wire beat = active_0 && (room || ready);
  wire partial = (reversed_0 ? first_0 : ready) && odd_0 != 0;
  wire [2:0] reach = {1'b0, place_0[1:0]} + (partial ? {1'b0, odd_0} : 3'd4);
  assign read_address = source_0 + {3'd0, index_0};

  always @(posedge clk) begin
    if (ready) begin
      active_0 <= start && bytes != 0;
      first_0 <= 1'b1;
      ready <= !start || bytes[9:3] == 0 && (!bytes[2] || bytes[1:0] == 0);
      left_0 <= top;
      index_0 <= reversed || descending ? top : 7'd0;
      odd_0 <= bytes[1:0];
      {source_0, place_0, reversed_0, descending_0} <= {source, place, reversed, descending};
      {of_memory_0, of_initial_0, of_count_0} <= {of_memory, of_initial, of_count};
      {of_bit_count_0, of_marker_0} <= {of_bit_count, of_marker};
      {mask_0, target_0, tag_0} <= {mask, target, tag};
    end else if (room) begin
      first_0 <= 1'b0;
      ready <= left_0 == 1;
      left_0 <= left_0 - 1'b1;
      index_0 <= reversed_0 || descending_0 ? index_0 - 1'b1 : index_0 + 1'b1;
      place_0[1:0] <= reach[1:0];
      if (reach[2]) place_0[6:2] <= place_0[6:2] + 1'b1;
    end
    if (rst) {active_0, ready} <= 2'b01;
  end

  wire [31:0] initial_word;
  wire [63:0] byte_count = {3'd0, count}, bit_count = {count, 3'd0};
  pk_sha2_initial initial_value (.hash(hash), .index(index_0[3:0]), .word(initial_word));

  // Stage 1 has the source's word, and stage 2 its bytes in the order of the stream.
  reg beat_1, beat_2, ends_word_1, ends_word_2, forward_1, backward_1;
  reg [1:0] lane_1, lane_2, rotation_1, rotation_2;
  reg [4:0] offset_1;
  reg [7:0] mask_1, target_1, address_2;
  reg [31:0] initial_1, constant_1, word_2;
  reg [TAG_BITS-1:0] tag_1, tag_2;

  always @(posedge clk) begin
    beat_1 <= beat && !rst;
    ends_word_1 <= reach[2];
    {forward_1, backward_1} <= {of_memory_0 && !reversed_0, of_memory_0 && reversed_0};
    lane_1 <= place_0[1:0];
    // A reversed word that is not full has its bytes at the bottom.
    rotation_1 <= reversed_0 ? reach[1:0] : place_0[1:0];
    offset_1 <= descending_0 ? index_0[4:0] : {place_0[6] && hash[1], place_0[5:2]};
    {mask_1, target_1, tag_1} <= {mask_0, target_0, tag_0};
    initial_1 <= of_initial_0 ? initial_word : 32'd0;
    constant_1 <= {32{of_marker_0 && first_0}} & MARKER |
                  {32{of_count_0}} & swap(first_0 ? byte_count[31:0] : byte_count[63:32]) |
                  {32{of_bit_count_0}} & (first_0 ? bit_count[63:32] : bit_count[31:0]);

    beat_2 <= beat_1 && !rst;
    {ends_word_2, lane_2, rotation_2, tag_2} <= {ends_word_1, lane_1, rotation_1, tag_1};
    address_2 <= target_1 + {3'd0, offset_1};
    word_2 <= (forward_1 ? swap(read_word) : backward_1 ? read_word : initial_1 | constant_1) ^ {4{mask_1}};
    if (wipe) {constant_1, word_2} <= 0;
  end

  // Stage 3 has them merged with the bytes that wait.
  reg beat_3;
  reg [31:8] waiting_q;
  wire [55:0] twice = {word_2[23:0], word_2};
  wire [31:0] rotated = twice[8*rotation_2+:32];
  wire [31:0] old = ~(32'hffffffff >> 8 * lane_2);  // the lanes that are filled already
  wire [31:0] merged = {waiting_q, 8'd0} & old | rotated & ~old;

  always @(posedge clk) begin
    beat_3 <= beat_2 && !rst;
    out_tag <= beat_2 && ends_word_2 && !rst ? tag_2 : {TAG_BITS{1'b0}};
    out_address <= address_2;
    out_word <= merged;
    if (beat_2) waiting_q <= ends_word_2 ? rotated[31:8] : merged[31:8];
    if (wipe) {out_word, waiting_q} <= 0;
  end

  assign busy = active_0 || beat_1 || beat_2 || beat_3;
endmodule

`default_nettype wire
