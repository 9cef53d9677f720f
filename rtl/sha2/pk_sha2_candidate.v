// Makes RFC 6979's candidate k from the bytes of T, and tests whether 0 < k < n.
//
// First it takes the order n, and finds its length. Then it takes as many bytes of T as n needs, and
// shifts out the bits that n lacks. Both come as numbers of the same count of words, at most 19, the
// lowest first and the last one 0, after a `restart`. k comes out a word behind.
// `no_order` follows n after a cycle, `order_bytes` after two, and `good` follows T after two.
`default_nettype none

module pk_sha2_candidate (
    input  wire        clk,
    input  wire        rst,
    input  wire        wipe,  // with a `word` of 0, for 32 cycles
    input  wire        restart,
    input  wire        is_order, is_candidate,
    input  wire [31:0] word,
    output reg         no_order,  // n is 0
    output reg  [ 6:0] order_bytes,
    output reg         write,
    output reg  [ 4:0] write_index,
    output reg  [31:0] write_word,
    output wire        good
);
  // The highest of four bits that is set, or 0.
  function [1:0] highest(input [3:1] bits);
    highest = bits[3] ? 2'd3 : bits[2] ? 2'd2 : {1'b0, bits[1]};
  endfunction

  reg [4:0] index_q, index_before_q;
  reg [3:0] bytes_set_q;  // of n's word before
  reg [6:0] top_place_q;  // of n's highest byte that is not 0
  reg [7:1] top_byte_q;
  reg [2:0] spare_bits_q;
  reg [31:0] word_before_q, order_word_q;
  reg below_q, nonzero_q;

  wire [31:0] order_word;
  pk_register_file #(.WIDTH(32), .PORTS(1))
      order (clk, is_order || wipe, index_q, word, index_before_q, order_word);

  wire [1:0] top_lane = highest(bytes_set_q[3:1]);
  wire [38:0] window = {word[6:0], word_before_q};
  assign good = below_q && nonzero_q;

  always @(posedge clk) begin
    if (is_order || is_candidate || wipe) begin
      index_q <= index_q + 1'b1;
      index_before_q <= index_q;
      word_before_q <= word;
    end
    if (restart || rst) index_q <= 5'd0;

    bytes_set_q <= is_order && !rst ? {|word[31:24], |word[23:16], |word[15:8], |word[7:0]} : 4'd0;
    if (bytes_set_q != 0) begin
      no_order <= 1'b0;
      top_place_q <= {index_before_q, top_lane};
      top_byte_q <= word_before_q[8*top_lane+1+:7];
    end
    if (rst) no_order <= 1'b1;
    order_bytes <= top_place_q + 1'b1;
    spare_bits_q <= ~(top_byte_q[7:4] != 0 ? {1'b1, highest(top_byte_q[7:5])} : {1'b0, highest(top_byte_q[3:1])});

    write <= is_candidate && index_q != 0 && !rst;
    write_index <= index_before_q;
    write_word <= window[{3'd0, spare_bits_q}+:32];
    order_word_q <= order_word;

    if (write) begin
      below_q <= {write_word, 1'b0} < {order_word_q, below_q};
      nonzero_q <= nonzero_q || write_word != 0;
    end
    if (restart || wipe) {below_q, nonzero_q} <= 0;
    if (wipe) {top_place_q, top_byte_q} <= 0;
  end
endmodule

`default_nettype wire
