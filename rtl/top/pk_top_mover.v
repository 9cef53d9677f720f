// Moves one number, a word each cycle and the highest first, and on the way shifts it right or
// reverses its bytes.
//
// After `start` it reads the words that hold `span` bytes, or one word if that is 0. Bytes from
// `bytes` on count as 0. The other inputs stay as they are until `done`, which comes with the last
// write, four cycles after the last read. Timing does not depend on data, and no data stays in its
// registers. A number may be moved onto itself, unless it is reversed.
`default_nettype none

module pk_top_mover (
    input  wire        clk,
    input  wire        rst,
    input  wire        start,
    input  wire [10:0] span,         // at most 1,024
    input  wire [ 9:0] bytes,        // at most 512
    input  wire [ 2:0] shift,
    input  wire        reverse,      // all bytes of those words, in place of the shift
    input  wire        immediate,    // the number is `value`, and not what is read
    input  wire [ 6:0] value,
    output reg         done,
    output reg         nonzero,      // of the whole number, in the cycle after `done`

    output wire [ 6:0] read_index,
    input  wire [31:0] read_data,    // two cycles later
    output reg         write,
    output reg  [ 7:0] write_index,
    output reg  [31:0] write_data
);
  // Stage 0 reads, stage 2 has the word, stage 3 has it masked, and stage 4 writes it shifted.
  reg [3:0] valid_q;
  reg [7:0] index_0, index_1, index_2, index_3;
  reg beyond_1, partial_1;
  reg [3:0] keep_2;
  reg [31:0] word_3;
  reg [6:0] above_3;  // the low bits of the next higher word

  wire [7:0] top = span == 0 ? 8'd0 : span[9:2] - {7'd0, span[1:0] == 0};
  wire [3:0] tail = ~(4'b1111 << bytes[1:0]);  // the bytes that count in a word that is not full
  wire [31:0] word_2 = !immediate ? read_data : {25'd0, index_2 == 0 ? value : 7'd0};
  wire [38:0] window = {above_3, word_3};
  assign read_index = index_0[6:0];

  always @(posedge clk) begin
    valid_q <= {valid_q[2:0], start || valid_q[0] && index_0 != 0};
    write   <= valid_q[3];

    if (start) index_0 <= top;
    else if (valid_q[0]) index_0 <= index_0 - 1'b1;
    index_1     <= index_0;
    index_2     <= index_1;
    index_3     <= index_2;
    write_index <= !reverse ? index_3 : write ? write_index + 1'b1 : 8'd0;

    beyond_1  <= index_0 > bytes[9:2];
    partial_1 <= index_0 == bytes[9:2];
    if (!valid_q[1] || beyond_1) keep_2 <= 4'b0000;
    else if (partial_1) keep_2 <= tail;
    else keep_2 <= 4'b1111;
    word_3 <= word_2 & {{8{keep_2[3]}}, {8{keep_2[2]}}, {8{keep_2[1]}}, {8{keep_2[0]}}};
    above_3 <= word_3[6:0];
    write_data <= reverse ? {word_3[7:0], word_3[15:8], word_3[23:16], word_3[31:24]} :
                            window[{3'd0, shift}+:32];

    done <= valid_q[3] && index_3 == 0;
    nonzero <= !start && (nonzero || write && write_data != 0);
    if (rst) {valid_q, write, done} <= 6'd0;
  end
endmodule

`default_nettype wire
