// Hashes a stream of 32-bit words, each with its first byte on top. A word is one of:
//   message   16 of them are a block, or 32 if `wide`
//   exchange  8 or 16 of them are a new chain value, last word first. They push the old one out,
//             and drop an unfinished block. After `rst` they come first
//   neither   it only passes through
// In the cycle after a word is taken, `out_word` is that word, or the one that it pushed out.
//
// A block takes 68 cycles, or 168 if `wide`, if its words come in time. Timing does not depend on data.
`default_nettype none

module pk_sha2_core (
    input  wire        clk,
    input  wire        rst,
    input  wire        wipe,
    input  wire        wide,  // SHA-384 or SHA-512
    input  wire        in_message, in_exchange,  // both are low without a word
    input  wire [31:0] in_word,
    output wire        in_ready,
    output wire [31:0] out_word
);
  // The phase has a bit for each of these. DRAIN lets the last turn end; see pk_sha2_rounds.
  localparam integer EXCHANGE = 0, TURN = 1, MESSAGE = 2, ROUNDS = 3, DRAIN = 4, PHASES = 5;

  reg [PHASES-1:0] phase_q;
  reg [6:0] index_q;  // of the step in its phase, or of the round
  reg steps_q;        // a beat makes a step: each does, or every second one if `wide`
  reg last_q;         // the step ends its phase
  reg after_block_q;

  wire beat = phase_q[EXCHANGE] ? in_exchange : !phase_q[MESSAGE] || in_message;
  wire step = beat && steps_q;
  assign in_ready = in_message ? phase_q[MESSAGE] : !in_exchange || phase_q[EXCHANGE];

  reg next_is_last;
  always @* begin
    (* parallel_case *)
    case (1'b1)
      phase_q[EXCHANGE]: next_is_last = index_q[2] && index_q[1];
      phase_q[TURN]: next_is_last = index_q[1];
      phase_q[MESSAGE]: next_is_last = &index_q[3:1];
      phase_q[ROUNDS]: next_is_last = &index_q[3:1] && (index_q[6] || &index_q[5:4] && !wide);
      default: next_is_last = 1'b1;
    endcase
  end

  wire drops = phase_q[MESSAGE] && in_exchange;  // an unfinished block, if there is one
  wire ends = last_q && steps_q;
  wire [PHASES-1:0] left, entered;

  assign left[EXCHANGE] = phase_q[EXCHANGE] && ends && in_exchange;
  assign left[TURN] = phase_q[TURN] && ends;
  assign left[MESSAGE] = phase_q[MESSAGE] && ends && in_message || drops;
  assign left[ROUNDS] = phase_q[ROUNDS] && ends;
  assign left[DRAIN] = phase_q[DRAIN] && ends;
  assign entered[EXCHANGE] = left[DRAIN];
  assign entered[TURN] = left[EXCHANGE] || left[ROUNDS];
  assign entered[MESSAGE] = left[TURN] && !in_exchange;
  assign entered[ROUNDS] = left[MESSAGE] && in_message;
  assign entered[DRAIN] = left[TURN] && in_exchange || drops;

  always @(posedge clk) begin
    if (beat) steps_q <= !wide || !steps_q;
    if (step) begin
      index_q <= last_q && !phase_q[MESSAGE] ? 7'd0 : index_q + 1'b1;
      last_q <= next_is_last && !last_q;
    end
    phase_q <= phase_q & ~left | entered;
    if (!phase_q[TURN]) after_block_q <= phase_q[ROUNDS];
    if (drops) {last_q, steps_q} <= {1'b0, !wide};
    if (rst) {phase_q, index_q, last_q, steps_q} <= {5'd1 << EXCHANGE, 8'd0, !wide};
  end

  // The rounds follow a cycle later.
  reg beat_1, narrow_step_1, wide_step_1, loading_1, turning_1, adding_1, exchanging_1;
  reg gives_word_1, gives_narrow_1, gives_low_1, gives_high_1;
  reg [6:0] round_1;
  reg [31:0] word_1, word_before_1;

  always @(posedge clk) begin
    narrow_step_1 <= step && !wide && !rst;
    wide_step_1 <= step && wide && !rst;
    loading_1 <= phase_q[MESSAGE];
    turning_1 <= phase_q[TURN];
    adding_1 <= after_block_q;
    exchanging_1 <= phase_q[EXCHANGE];
    gives_word_1 <= !phase_q[EXCHANGE];
    gives_narrow_1 <= phase_q[EXCHANGE] && !wide;
    gives_low_1 <= phase_q[EXCHANGE] && !steps_q;
    gives_high_1 <= phase_q[EXCHANGE] && steps_q && wide;
    round_1 <= index_q;
    word_1 <= in_word;
    if (beat_1) word_before_1 <= word_1;
    beat_1 <= beat;
    if (wipe) {word_1, word_before_1} <= 0;
  end

  wire [31:0] narrow_out;
  wire [63:0] wide_out;

  pk_sha2_rounds #(32) narrow_rounds (
      .clk(clk), .wipe(wipe), .step(narrow_step_1), .round(round_1), .loading(loading_1),
      .message(word_1), .turning(turning_1), .adding(adding_1), .exchanging(exchanging_1),
      .chain_in(word_1), .chain_out(narrow_out)
  );
  pk_sha2_rounds #(64) wide_rounds (
      .clk(clk), .wipe(wipe), .step(wide_step_1), .round(round_1), .loading(loading_1),
      .message({word_before_1, word_1}), .turning(turning_1), .adding(adding_1),
      .exchanging(exchanging_1), .chain_in({word_1, word_before_1}), .chain_out(wide_out)
  );

  assign out_word = {32{gives_word_1}} & word_1 | {32{gives_narrow_1}} & narrow_out |
                    {32{gives_low_1}} & wide_out[31:0] | {32{gives_high_1}} & wide_out[63:32];
endmodule

`default_nettype wire
