// A queue of 32 words, each with a tag. A word is at the head two cycles after its push.
// Without a word the head's tag is 0. Timing does not depend on the words.
`default_nettype none

module pk_sha2_queue #(
    parameter integer TAG_BITS = 1
) (
    input  wire                clk,
    input  wire                rst,
    input  wire                wipe,   // writes `word` to one place after another
    input  wire                push,
    input  wire [TAG_BITS-1:0] tag,
    input  wire [        31:0] word,
    output reg                 room,   // for the pushes of this cycle and the next six
    output wire                empty,  // but for the head
    input  wire                pop,    // must be high for a tag of 0
    output reg  [TAG_BITS-1:0] head_tag,
    output reg  [        31:0] head_word
);
  reg [4:0] write_q, read_q, after_q;  // the last is read_q + 1
  /* verilator lint_off UNUSEDSIGNAL */  // `room` needs it roughly
  wire [4:0] held = write_q - read_q;
  /* verilator lint_on UNUSEDSIGNAL */
  wire [TAG_BITS-1:0] next_tag;
  wire [31:0] next_word;

  pk_register_file #(.WIDTH(TAG_BITS), .PORTS(1)) tag_file (clk, push, write_q, tag, read_q, next_tag);
  pk_register_file #(.WIDTH(32), .PORTS(1)) word_file (clk, push || wipe, write_q, word, read_q, next_word);

  reg filled_q;
  wire advances = pop && filled_q;
  assign empty = !filled_q;

  always @(posedge clk) begin
    if (push || wipe) write_q <= write_q + 1'b1;
    if (advances) read_q <= after_q;
    if (advances) after_q <= after_q + 1'b1;
    filled_q <= push || filled_q && (!pop || |(after_q ^ write_q));
    room <= !(&held[4:3]);
    if (pop) head_tag <= filled_q ? next_tag : {TAG_BITS{1'b0}};
    if (pop) head_word <= next_word;

    if (wipe) head_word <= 32'd0;
    if (rst) begin
      {write_q, read_q, filled_q, head_tag} <= 0;
      after_q <= 5'd1;
      room <= 1'b1;
    end
  end
endmodule

`default_nettype wire
