// The compression function of SHA-256 (WORD = 32) or of SHA-512 (64), and its chain value.
//
// It moves only on a `step`; with 64 bits, at most in every second cycle. A block is a step for each
// `round`, and then a turn: four steps that add the working variables to the chain value, and load
// them from it again. The turn ends two steps later, during the next block's first rounds.
// An exchange is eight steps that shift the chain value out and another in, last word first. It
// may follow any two steps outside a turn, and needs a turn without `adding` after it.
//
// With A(t) and E(t) for the variables a and e before round t, a round is
//   E(t+1) = [A(t-3) + E(t-3) + K(t) + W(t)] + Σ1(E(t)) + Ch(E(t), E(t-1), E(t-2))
//   A(t+1) = [E(t+1) - A(t-3)]               + Σ0(A(t)) + Maj(A(t), A(t-1), A(t-2))
// Each bracket is found a step ahead, so A runs two steps behind E and no sum has four terms.
`default_nettype none

module pk_sha2_rounds #(
    parameter integer WORD = 32
) (
    input  wire            clk,
    input  wire            wipe,        // two cycles of it clear all data
    input  wire            step,
    input  wire [     6:0] round,
    input  wire            loading,     // in the rounds 0 to 15
    input  wire [WORD-1:0] message,
    input  wire            turning, adding,
    input  wire            exchanging,
    input  wire [WORD-1:0] chain_in,
    output wire [WORD-1:0] chain_out
);
  reg [5:1] turned_q;  // `turning`, so many steps ago
  reg [2:1] added_q;
  reg [WORD-1:0] k_q, kw_q, e_ahead_q, e, f, g, a_ahead_q, a, b, c;
  reg [WORD-1:0] g_ahead_q;               // g, or 0 in a turn
  reg [4*WORD-1:0] chain_a_q, chain_e_q;  // words 0 to 3 and 4 to 7, from the lowest field up
  reg [WORD-1:0] newest_a_q;              // the lowest field of chain_a_q, a step late

  wire [WORD-1:0] k, w, e_ahead, e_next, a_next;
  wire [WORD-1:0] last_a = chain_a_q[3*WORD+:WORD], last_e = chain_e_q[3*WORD+:WORD];
  assign chain_out = last_e;

  pk_sha2_constants #(WORD) constants (.round(round), .constant(k));
  pk_sha2_schedule #(WORD) schedule (
      .clk(clk), .wipe(wipe), .step(step), .loading(loading), .word(message), .w(w)
  );

  // In a turn the chain value passes through the adders, whose other terms are then 0.
  wire [WORD-1:0] sigma0, sigma1, majority, choice;  // the last two XOR their bracket

  pk_sha2_terms #(.WORD(WORD), .OF_E(1)) e_terms (turned_q[3], e, f, g, e_ahead_q, sigma1, choice);
  pk_sha2_terms #(.WORD(WORD), .OF_E(0)) a_terms (turned_q[5], a, b, c, a_ahead_q, sigma0, majority);
  pk_sha2_add3 #(WORD)
      add_ahead (clk, a & {WORD{!turned_q[2]}}, g_ahead_q ^ kw_q, kw_q, e_ahead),
      add_e (clk, sigma1, choice, e_ahead_q, e_next),
      add_a (clk, sigma0, majority, a_ahead_q, a_next);

  always @(posedge clk) begin
    if (step) begin
      turned_q <= {turned_q[4:1], turning};
      added_q <= {added_q[1], adding};
      k_q <= k;
      kw_q <= turned_q[1] ? chain_e_q[WORD-1:0] : k_q + w;
      g_ahead_q <= turned_q[1] ? {WORD{1'b0}} : f;
      e_ahead_q <= e_ahead;
      {e, f, g} <= {e_next, e, f};
      newest_a_q <= chain_a_q[WORD-1:0];
      a_ahead_q <= turned_q[4] ? newest_a_q : e - c;
      {a, b, c} <= {a_next, a, b};
    end
    if (step && (exchanging || turning)) begin
      chain_e_q <= {chain_e_q[3*WORD-1:0], exchanging ? last_a : adding ? last_e + e : last_e};
    end
    if (step && (exchanging || turned_q[2])) begin
      chain_a_q <= {chain_a_q[3*WORD-1:0], exchanging ? chain_in : added_q[2] ? last_a + a : last_a};
    end
    if (wipe) g_ahead_q <= 0;
    if (wipe) {kw_q, e_ahead_q, e, f, g, a_ahead_q, a, b, c, chain_a_q, chain_e_q, newest_a_q} <= 0;
  end
endmodule

`default_nettype wire
