// One behaviour of write_only's inputs, as a counterexample for a planted bug. The host starts a program
// of one step, and then reads slot 1 in every other cycle. Source i is slot i, and the results go to
// slots 9 and 10. Each engine answers at once, and its words are all ones.
module write_only_run #(
    parameter [6:0] OP = 1,
    parameter [9:0] BYTES = 4, HEAD_BYTES = 0,
    parameter [4:0] SEALED = 31, BARRED = 31,  // the one slot that has the mark at first
    parameter [63:0] SOURCES = 0,              // further bits of their bytes
    parameter [31:0] WORD = ~0,                // each word of each slot
    parameter [2:0] STATUS = 0,                // the engines'
    parameter [7:0] ABORT = 0                  // its cycle
) (
    input clk
);
  reg [7:0] cycle = 0;
  reg [31:0] program_word;
  wire [6:0] program_address;
  wire [127:0] step = {64'h0706050403020100 | SOURCES, OP[6:5], 10'd0, HEAD_BYTES, BYTES, 24'h080a09, 3'b100, OP[4:0]};
  always @(posedge clk) begin
    cycle <= cycle + 1'b1;
    program_word <= step[32*program_address[1:0]+:32];
  end

  wire starts = cycle == 2, write = starts || cycle == ABORT;
  write_only properties (
      .clk, .reset(1'b0), .write, .write_address(16'h000c), .write_data(starts ? 32'd1 : 32'd2), .write_strobes(4'hf),
      .read(cycle[0] && !write), .read_address(16'h4200),
      .rsp_r_bits(13'd0), .req_ready(5'h1f), .rsp_valid(5'h1f), .rsp_infinity(5'd0), .rsp_status({5{STATUS}}),
      .too_wide(3'd0), .rd_data(~96'd0), .program_address, .program_word, .loaded_word(WORD),
      .first_capabilities(~32'd0), .first_sealed(32'd1 << SEALED), .first_barred(32'd1 << BARRED), .any_slot(5'd9)
  );
endmodule
