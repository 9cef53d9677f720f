// The memory: six source slots of 128 words, and from word 768 on the engine's own 256, which begin
// with the result. Latency of a read: one cycle.
//
// While the engine is not busy the host writes the sources, and reads the result's `result_words`.
// Any other write of the host is dropped, and any other read gives 0.
`default_nettype none

module pk_sha2_slots (
    input  wire        clk,
    input  wire        busy,
    input  wire [ 5:0] result_words,  // 0 while busy

    input  wire        wr_enable,
    input  wire [ 3:0] wr_slot,
    input  wire [ 6:0] wr_index,
    input  wire [31:0] wr_data,
    input  wire        rd_slot,
    input  wire [ 6:0] rd_index,
    output wire [31:0] rd_data,

    input  wire [ 9:0] read_address,
    output wire [31:0] read_word,
    input  wire        write,
    input  wire [ 9:0] write_address,
    input  wire [31:0] write_word
);
  localparam [3:0] SOURCES = 4'd6, RESULT = 4'b1100;  // the result's address, over 64

  wire [7:0] result_index = {1'b0, rd_index} + {4'd0, rd_slot, 3'd0};

  pk_sha2_ram ram (
      .clk(clk), .write(busy ? write : wr_enable && wr_slot < SOURCES),
      .write_address(busy ? write_address : {wr_slot[2:0], wr_index}),
      .write_word(busy ? write_word : wr_data),
      .read_address(busy ? read_address : {RESULT, result_index[5:0]}), .read_word(read_word)
  );

  reg shown_q;
  always @(posedge clk) shown_q <= result_index < {2'd0, result_words};
  assign rd_data = shown_q ? read_word : 32'd0;
endmodule

`default_nettype wire
