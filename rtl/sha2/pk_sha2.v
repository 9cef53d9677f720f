// The hash engine: SHA-224, SHA-256, SHA-384 and SHA-512, HMAC, and RFC 6979's nonce.
// docs/sha2.md lists the operations and their slots.
//
// Write the operands into their slots, send a request with the operation and the lengths in bytes,
// await the response, and read the result. Operands stay in their slots, and no request depends on
// an earlier one. `rst` aborts a request in any cycle.
//
// The cycles of a request depend on the operation, on the stated lengths, and on a state's count of
// bytes. A nonce's also depend on the length of n, and on which candidates are rejected.
`default_nettype none

module pk_sha2 (
    input  wire        clk,
    (* X_INTERFACE_INFO = "xilinx.com:signal:reset:1.0 rst RST",
       X_INTERFACE_PARAMETER = "POLARITY ACTIVE_HIGH" *)
    input  wire        rst,

    input  wire        wr_enable,        // ignored from a request until its response is valid
    input  wire [ 3:0] wr_slot,          // 0 to 5
    input  wire [ 6:0] wr_index,         // of a 32-bit word, whose first byte is at the bottom
    input  wire [31:0] wr_data,
    input  wire        rd_slot,          // 0: the result; 1: the result from its byte 32 on
    input  wire [ 6:0] rd_index,
    output wire [31:0] rd_data,          // one cycle later; 0 beyond the result

    input  wire        req_valid,
    output wire        req_ready,
    input  wire [ 4:0] req_op,
    input  wire [ 9:0] req_mod_bytes,    // of the message, or of a nonce's numbers
    input  wire [ 9:0] req_exp_bytes,    // of slot 2
    input  wire [ 9:0] req_prime_bytes,  // of slot 3 or 5; or how many nonces to pass over

    output wire        rsp_valid,
    input  wire        rsp_ready,
    output wire [ 2:0] rsp_status
);
  // The memory and numbers have their first byte at the bottom, and the stream has it on top.
  function [31:0] swap(input [31:0] word);
    swap = {word[7:0], word[15:8], word[23:16], word[31:24]};
  endfunction

  wire busy, halt, erase, wipe, start, ready, reading, room, empty, pop;
  wire of_memory, of_initial, of_count, of_bit_count, of_marker, reversed;
  wire to_message, to_chain, to_memory, to_count, to_order, to_candidate;
  wire is_message, is_chain, is_stored, is_count, is_order, is_candidate;
  wire head_message, head_chain, head_stored;
  wire no_order, good, nonce_write;
  wire [1:0] hash;
  wire [4:0] nonce_index;
  wire [5:0] result_words;
  wire [6:0] place, order_bytes;
  wire [7:0] mask, target, address, head_address;
  wire [9:0] bytes, source, read_address, erase_address;
  wire [31:0] read_word, word, head_word, core_word, nonce_word;
  wire [60:0] count;

  pk_sha2_sequencer sequencer (
      .clk(clk), .rst(rst), .req_valid(req_valid), .req_ready(req_ready), .req_op(req_op),
      .req_mod_bytes(req_mod_bytes), .req_exp_bytes(req_exp_bytes),
      .req_prime_bytes(req_prime_bytes), .rsp_valid(rsp_valid), .rsp_ready(rsp_ready),
      .rsp_status(rsp_status), .busy(busy), .halt(halt), .erase(erase), .wipe(wipe),
      .erase_address(erase_address), .room(room),
      .hash(hash), .result_words(result_words), .count(count),
      .settled(!reading && empty && !nonce_write), .load_low(is_count && !address[0]),
      .load_high(is_count && address[0]),
      .count_word(swap(word)), .no_order(no_order), .good(good), .order_bytes(order_bytes),
      .start(start), .ready(ready), .bytes(bytes), .place(place), .of_memory(of_memory),
      .of_initial(of_initial), .of_count(of_count), .of_bit_count(of_bit_count),
      .of_marker(of_marker), .source(source), .reversed(reversed), .mask(mask), .target(target),
      .to_message(to_message), .to_chain(to_chain), .to_memory(to_memory), .to_count(to_count),
      .to_order(to_order), .to_candidate(to_candidate)
  );

  pk_sha2_reader #(.TAG_BITS(6)) reader (
      .clk(clk), .rst(halt), .wipe(wipe), .hash(hash), .count(count), .room(room), .busy(reading),
      .start(start), .ready(ready), .bytes(bytes), .place(place), .of_memory(of_memory),
      .of_initial(of_initial), .of_count(of_count), .of_bit_count(of_bit_count),
      .of_marker(of_marker), .source(source), .reversed(reversed), .descending(to_chain),
      .mask(mask), .target(target),
      .tag({to_message, to_chain, to_memory, to_count, to_order, to_candidate}),
      .read_address(read_address), .read_word(read_word),
      .out_tag({is_message, is_chain, is_stored, is_count, is_order, is_candidate}),
      .out_address(address), .out_word(word)
  );

  pk_sha2_candidate candidate (
      .clk(clk), .rst(halt), .wipe(erase), .restart(is_chain), .is_order(is_order),
      .is_candidate(is_candidate), .word(swap(word)), .no_order(no_order), .order_bytes(order_bytes),
      .write(nonce_write), .write_index(nonce_index), .write_word(nonce_word), .good(good)
  );

  pk_sha2_queue #(.TAG_BITS(11)) queue (
      .clk(clk), .rst(halt), .wipe(wipe), .push(is_message || is_chain || is_stored),
      .tag({is_message, is_chain, is_stored, address}), .word(word), .room(room), .empty(empty),
      .pop(pop), .head_tag({head_message, head_chain, head_stored, head_address}),
      .head_word(head_word)
  );

  pk_sha2_core core (
      .clk(clk), .rst(halt), .wipe(wipe), .wide(hash[1]), .in_message(head_message),
      .in_exchange(head_chain), .in_word(head_word), .in_ready(pop), .out_word(core_word)
  );

  reg store_q;
  reg [7:0] store_address_q;
  always @(posedge clk) begin
    store_q <= head_stored && pop && !halt;
    store_address_q <= head_address;
  end

  pk_sha2_slots slots (
      .clk(clk), .busy(busy), .result_words(result_words), .wr_enable(wr_enable), .wr_slot(wr_slot),
      .wr_index(wr_index), .wr_data(wr_data), .rd_slot(rd_slot), .rd_index(rd_index),
      .rd_data(rd_data), .read_address(read_address), .read_word(read_word),
      .write(erase || store_q || nonce_write),
      .write_address(erase ? erase_address : {2'b11, store_q ? store_address_q : {3'd0, nonce_index}}),
      .write_word(store_q ? swap(core_word) : nonce_write ? nonce_word : 32'd0)
  );
endmodule

`default_nettype wire
