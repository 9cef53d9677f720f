// Makes RFC 6979's candidate k from the bytes of T, and tests whether 0 < k < n.
//
// First it takes the order n, and finds its length. Then it takes as many bytes of T as n needs, and
// shifts out the bits that n lacks. Both come as numbers of the same count of words, at most 19, the
// lowest first and the last one 0, after a `restart`. k comes out a word behind.
// `no_order` follows n after a cycle, `order_bytes` after three, and `good` follows T after two.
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
  function [4:0] highest_bit(input [31:0] bits);
    integer i;
    begin
      highest_bit = 5'd0;
      for (i = 1; i < 32; i = i + 1) if (bits[i]) highest_bit = i[4:0];
    end
  endfunction

  reg [4:0] index_q, index_before_q, top_index_q, top_bit_q;
  reg [31:0] top_word_q, word_before_q, order_word_q;
  reg below_q, nonzero_q;

  wire [31:0] order_word;
  pk_register_file #(.WIDTH(32), .PORTS(1))
      order (clk, is_order || wipe, index_q, word, index_before_q, order_word);

  wire [2:0] spare_bits = ~top_bit_q[2:0];
  wire [38:0] window = {word[6:0], word_before_q};
  assign good = below_q && nonzero_q;

  always @(posedge clk) begin
    if (is_order || is_candidate || wipe) begin
      index_q <= index_q + 1'b1;
      index_before_q <= index_q;
      word_before_q <= word;
    end
    if (restart || rst) index_q <= 5'd0;

    if (is_order && word != 0) {no_order, top_index_q, top_word_q} <= {1'b0, index_q, word};
    if (rst) no_order <= 1'b1;
    top_bit_q <= highest_bit(top_word_q);
    order_bytes <= {top_index_q, top_bit_q[4:3]} + 1'b1;

    write <= is_candidate && index_q != 0 && !rst;
    write_index <= index_before_q;
    write_word <= window[{3'd0, spare_bits}+:32];
    order_word_q <= order_word;

    if (write) begin
      below_q <= {write_word, 1'b0} < {order_word_q, below_q};
      nonzero_q <= nonzero_q || write_word != 0;
    end
    if (restart || wipe) {below_q, nonzero_q} <= 0;
    if (wipe) {top_index_q, top_word_q} <= 0;
  end
endmodule

`default_nettype wire
