// Each word that leaves pk_vault_mover is 0, or comes whole from the move's one source, by way of the
// gates that vault.sv watches. It holds from any state, for the four cycles that a word takes.
module vault_mover (
    input clk, busy, derives,
    input [2:0] from,
    input [31:0] wr_data, loaded_word, entropy_word, register_word, result_word,
    input [255:0] device_secret
);
  localparam [2:0] ZERO = 2, RESULT = 3, SECRET = 4, ENTROPY = 5, CONSTANT = 6, REGISTER = 7;
  localparam [351:0] CONSTANTS = {"SigEd25519 no Ed25519 collisions", 32'd1, 32'd2, 32'd1024};

  wire passes_memory, shows_memory, reads_entropy;
  wire [2:0] moving;
  wire [31:0] rd_data, write_word, stored_word;
  reg pool_answers;
  always @(posedge clk) pool_answers <= reads_entropy;

  dut mover (
      .clk, .busy, .derives, .from, .wr_data, .rd_data, .device_secret, .register_word, .result_word, .write_word,
      .reads_entropy, .entropy_word(pool_answers ? entropy_word : 32'd0), .\ram.read_word.i (loaded_word),
      .\ram.write_word (stored_word), .of_memory_1(passes_memory), .shown_1(shows_memory), .valid_q(moving)
  );

  wire [31:0] spelled = {write_word[7:0], write_word[15:8], write_word[23:16], write_word[31:24]};
  wire [10:0] is_constant;
  genvar i;
  for (i = 0; i < 11; i = i + 1) assign is_constant[i] = spelled == CONSTANTS[32*i+:32];

  wire [2:0] source;
  wire [31:0] early_word, late_word;
  wire valid, was_moving, derived;
  history #(5, 3) stage_0 (.clk, .now({moving[0], from, derives}), .earlier({was_moving, source, derived}), .valid);
  history #(32, 2) stage_1 (
      .clk, .earlier(early_word), .valid(),
      .now(from == ENTROPY ? entropy_word : from == REGISTER ? register_word : passes_memory ? loaded_word : 32'd0)
  );
  history #(32, 1) stage_2 (.clk, .now(result_word), .earlier(late_word), .valid());

  reg [2:0] last_from;
  always @(posedge clk) last_from <= from;

  always @* begin
    if (moving != 0) assume (from == last_from);  // vault.sv proves it
    assert (rd_data == (shows_memory ? loaded_word : 32'd0));
    assert (stored_word == (busy ? write_word : wr_data));
    if (valid && write_word != 0) begin
      assert (was_moving && source != ZERO);
      if (source == SECRET) assert (derived);
      else if (source == CONSTANT) assert (is_constant != 0);
      else assert (write_word == (source == RESULT ? late_word : early_word));
    end
  end
endmodule
