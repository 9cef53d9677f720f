// Whence pk_sha2_sequencer gets the only data that can change the hash engine's timing. It loads a
// count only from the first eight bytes of a state, and measures an order and tests a candidate only
// for a nonce. The other parts may answer anything.
module sha2_sources (
    input clk, rst, req_valid, rsp_ready, room, settled, load_low, load_high, no_order, good, ready,
    input [4:0] req_op,
    input [6:0] order_bytes,
    input [9:0] req_mod_bytes, req_exp_bytes, req_prime_bytes,
    input [31:0] count_word
);
  localparam [2:0] UPDATE = 1, FINISH = 2, HMAC_FINISH = 5, NONCE = 6;

  wire req_ready, start, to_count, to_order, to_candidate, of_memory;
  wire [9:0] bytes, source;

  dut sequencer (
      .clk, .rst, .req_valid, .req_ready, .req_op, .req_mod_bytes, .req_exp_bytes, .req_prime_bytes,
      .rsp_ready, .room, .settled, .load_low, .load_high, .count_word, .no_order, .good,
      .order_bytes, .start, .ready, .bytes, .source, .of_memory, .to_count, .to_order, .to_candidate
  );

  reg started = 0;
  reg [2:0] kind;
  always @(posedge clk) begin
    started <= 1;
    if (req_ready) kind <= req_op[2:0];
  end
  wire resumes = kind == UPDATE || kind == FINISH || kind == HMAC_FINISH;

  always @* begin
    if (!started) assume (rst);
    else if (start) begin
      if (to_count) assert (resumes && source == 0 && bytes == 8);
      if (to_order) assert (kind == NONCE && (source == 0 || !of_memory));
      if (to_candidate) assert (kind == NONCE);
    end
  end
endmodule
