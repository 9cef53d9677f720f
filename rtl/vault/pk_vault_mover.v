// The vault's memory, and the moves of its microprogram: a word each cycle, the lowest first.
//
// The memory has sixteen slots of 128 words, and then a record of 512 words for each key. While the
// vault is idle the host writes the slots 0 to 8. It reads the slots 12 and 13 while `shows_result`.
// A move reaches only the record of the request's key, and only as pk_vault_keys allows: any other
// read gives 0, and any other write is dropped.
//
// `start` and `wipe` are pulses, and the other inputs stay until `done`. A wipe clears all of the memory.
`default_nettype none

module pk_vault_mover #(
    parameter integer KEYS = 12
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         busy, shows_result,
    input  wire         wr_enable,
    input  wire [  3:0] wr_slot,
    input  wire [  6:0] wr_index,
    input  wire [ 31:0] wr_data,
    input  wire         rd_slot,
    input  wire [  6:0] rd_index,
    output wire [ 31:0] rd_data,       // one cycle later

    input  wire         start, wipe,
    input  wire [  8:0] words,         // at least 1
    input  wire [  2:0] from, to,
    input  wire [ 10:0] from_address, to_address,
    output reg          done,

    input  wire [  3:0] key,
    input  wire         uses, shows, creates, destroys, derives,
    input  wire [255:0] device_secret,

    // What is read, and the words of the other sources: one cycle later, but the engine's two.
    output reg  [ 10:0] address_0,
    output wire         reads_entropy,
    input  wire [ 31:0] entropy_word, register_word, result_word,

    output reg          write,         // of the space `to`
    output reg  [ 10:0] write_address,
    output reg  [ 31:0] write_word     // 0 unless `write`
);
  // ucode/vault/instruction.h has the same spaces.
  localparam [2:0] WORK = 3'd0, RECORD = 3'd1, RESULT = 3'd3, SECRET = 3'd4, ENTROPY = 3'd5,
                   CONSTANT = 3'd6, REGISTER = 3'd7;
  localparam [8:0] FIRST_PRIVATE_WORD = 9'd148;  // of a record. Word 0, its sum, is private too
  localparam [3:0] LAST_SOURCE = 4'd8, FIRST_RECORD = 4'd4;
  localparam [2:0] RESULT_SLOTS = 3'b110;
  localparam integer DEPTH = 512 * (4 + KEYS);

  // RFC 8032's start of dom2, and as big-endian words SP 800-108's counters and its 1,024 bits.
  localparam [255:0] DOM = "SigEd25519 no Ed25519 collisions";
  function [31:0] constant(input [3:0] which);
    reg [31:0] spelled;
    begin
      spelled = !which[3] ? DOM[255-32*which[2:0]-:32] : which[1] ? 32'd1024 : which[0] ? 32'd2 : 32'd1;
      constant = {spelled[7:0], spelled[15:8], spelled[23:16], spelled[31:24]};
    end
  endfunction

  // Stage 0 reads, stage 2 has the word, and stage 3 writes it.
  reg [2:0] valid_q;
  reg [8:0] left_q;
  reg [3:0] record_q;
  reg [12:0] wiped_q;
  reg wiping_q, of_memory_1, shown_1;
  reg [31:0] other_1, word_2;

  wire [31:0] memory_1;
  wire may_read = uses || creates || shows && address_0[8:0] != 0 && address_0[8:0] < FIRST_PRIVATE_WORD;
  wire stores = write && (to == WORK || to == RECORD && (creates || destroys));
  assign reads_entropy = valid_q[0] && from == ENTROPY;

  pk_vault_ram #(.DEPTH(DEPTH)) ram (
      .clk(clk), .write(busy ? wiping_q || stores : wr_enable && wr_slot <= LAST_SOURCE),
      .write_address(!busy ? {2'd0, wr_slot, wr_index} : wiping_q ? wiped_q :
                     to == RECORD ? {record_q, write_address[8:0]} : {2'd0, write_address}),
      .write_word(busy ? write_word : wr_data),
      .read_address(!busy ? {2'd0, RESULT_SLOTS, rd_slot, rd_index} :
                    valid_q[0] && from == RECORD ? {record_q, address_0[8:0]} : {2'd0, address_0}),
      .read_word(memory_1)
  );
  assign rd_data = shown_1 ? memory_1 : 32'd0;

  always @(posedge clk) begin
    valid_q  <= {valid_q[1:0], start || valid_q[0] && left_q != 1};
    record_q <= key + FIRST_RECORD;
    shown_1  <= shows_result && !busy;
    if (start) {left_q, address_0} <= {words, from_address};
    else if (valid_q[0]) {left_q, address_0} <= {left_q - 1'b1, address_0 + 1'b1};

    of_memory_1 <= valid_q[0] && (from == WORK || from == RECORD && may_read);
    other_1 <= !valid_q[0] ? 32'd0 : from == CONSTANT ? constant(address_0[3:0]) :
               from == SECRET && derives ? device_secret[32*address_0[2:0]+:32] : 32'd0;
    word_2 <= memory_1 & {32{of_memory_1}} | other_1 | entropy_word |
              register_word & {32{valid_q[1] && from == REGISTER}};

    write <= valid_q[2];
    write_address <= write ? write_address + 1'b1 : to_address;
    write_word <= !valid_q[2] ? 32'd0 : from == RESULT ? result_word : word_2;

    wiped_q  <= wiping_q ? wiped_q + 1'b1 : 13'd0;
    wiping_q <= wipe || wiping_q && wiped_q != DEPTH[12:0] - 1'b1;
    done     <= valid_q[2] && !valid_q[1] || wiping_q && wiped_q == DEPTH[12:0] - 1'b1;
    if (rst) {valid_q, write, write_word, wiping_q, done, shown_1} <= 0;
  end
endmodule

`default_nettype wire
