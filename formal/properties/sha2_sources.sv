// Whence the hash engine gets the data that can change its timing. At any address of its program,
// a count comes only from the first eight bytes of slot 0, and an order only from slot 0.
module sha2_sources (
    input clk, wide, keyed, resumes, finishes, long_key, fresh, no_order, t_short, found, exhausted,
    input [2:0] req_kind,
    input [4:0] digest_words, v_offset,
    input [6:0] pc, order_bytes,
    input [7:0] count,
    input [9:0] mod_bytes, exp_bytes, prime_bytes
);
  wire to_count, to_order, of_memory;
  wire [9:0] bytes, source;

  dut instructions (
      .clk, .wide, .keyed, .resumes, .finishes, .long_key, .fresh, .no_order, .t_short, .found,
      .exhausted, .req_kind, .digest_words, .v_offset, .pc, .order_bytes, .count, .mod_bytes,
      .exp_bytes, .prime_bytes, .bytes, .source, .of_memory, .to_count, .to_order
  );

  reg [1:0] decoded = 0;
  always @(posedge clk) decoded <= {decoded[0], 1'b1};

  always @* begin
    if (decoded[1] && to_count) assert (source == 0 && bytes == 8);
    if (decoded[1] && to_order) assert (source == 0 || !of_memory);
  end
endmodule
