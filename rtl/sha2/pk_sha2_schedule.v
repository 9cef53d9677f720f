// SHA-2's message schedule. Step t makes W(t) the output: `word` while `loading`, which is for the
// first 16 steps, and then σ1(W(t-2)) + W(t-7) + σ0(W(t-15)) + W(t-16), which is summed over three steps.
`default_nettype none

module pk_sha2_schedule #(
    parameter integer WORD = 32  // or 64
) (
    input  wire            clk,
    input  wire            wipe,
    input  wire            step,
    input  wire            loading,
    input  wire [WORD-1:0] word,
    output wire [WORD-1:0] w
);
  /* verilator tracing_off */
  function [WORD-1:0] sigma(input [WORD-1:0] x, input integer p, input integer q, input integer shift);
    sigma = (x >> p | x << WORD - p) ^ (x >> q | x << WORD - q) ^ x >> shift;
  endfunction

  reg [14*WORD-1:0] past_q;  // before step t, field i holds W(t-1-i)
  reg [WORD-1:0] two_terms_q, three_terms_q;

  wire [WORD-1:0] w2 = past_q[WORD+:WORD], w6 = past_q[5*WORD+:WORD];
  wire [WORD-1:0] w13 = past_q[12*WORD+:WORD], w14 = past_q[13*WORD+:WORD];
  wire [WORD-1:0] sigma0 = WORD == 32 ? sigma(w13, 7, 18, 3) : sigma(w13, 1, 8, 7);
  wire [WORD-1:0] sigma1 = WORD == 32 ? sigma(w2, 17, 19, 10) : sigma(w2, 19, 61, 6);
  assign w = past_q[WORD-1:0];

  always @(posedge clk) begin
    if (wipe) begin
      {past_q, two_terms_q, three_terms_q} <= 0;
    end else if (step) begin
      two_terms_q <= w14 + sigma0;        // of W(t+2)
      three_terms_q <= two_terms_q + w6;  // of W(t+1)
      past_q <= {past_q[13*WORD-1:0], loading ? word : three_terms_q + sigma1};
    end
  end
endmodule

`default_nettype wire
