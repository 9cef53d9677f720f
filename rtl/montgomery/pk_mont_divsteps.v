// The numbers of pk_mont_inverter, and the division step on them, which its header gives.
//
// The numbers lie in segments of N bits. Each runs a cycle behind the one below it, whose carries and
// decisions it takes from registers, so no path grows with their count.
`default_nettype none

module pk_mont_divsteps #(
    parameter integer N        = 16,
    parameter integer SEGMENTS = 37
) (
    input  wire                  clk,
    input  wire                  awake,     // whenever any of the next four is not 0
    input  wire                  next,      // m and f become g; g and d become 0, and e becomes 1
    input  wire [  SEGMENTS-1:0] loads,     // `lane` goes into this segment of a g of 0
    input  wire                  steps,     // what runs[0] will be in the next cycle
    input  wire [  SEGMENTS-1:0] runs,      // each bit follows the one below it by a cycle
    input  wire [         N-1:0] lane,      // 0 but for a load
    output reg  [N*SEGMENTS-1:0] d_q,
    output wire                  negative   // f is -1, if it is 1 or -1
);
  /* verilator tracing_off */
  localparam integer LAST = SEGMENTS - 1;

  // As a subtraction, so that Yosys gives the carry chain x as it is, and takes one LUT a bit.
  function [N:0] add(input [N-1:0] x, input [N-1:0] y, input carry);
    reg unused;
    {add, unused} = {1'b0, x, carry} - {1'b1, ~y, 1'b1};
  endfunction

  reg [11:0] zeta_q;  // -(delta + 1/2)
  reg [N*SEGMENTS-1:0] m_q, f_q, g_q, e_q;
  assign negative = f_q[1];

  // A bit for each segment: its step in this cycle, and the carries into its three sums.
  reg [LAST:0] odd_q, swap_q;
  reg [LAST:1] minus_q, adds_m_q, g_carry_q, e_carry_q, m_carry_q;
  wire [LAST:0] minus = {minus_q, zeta_q[11]}, adds_m = {adds_m_q, e_q[0] ^ (g_q[0] && d_q[0])};
  wire [LAST:0] g_carry = {g_carry_q, swap_q[0]}, e_carry = {e_carry_q, swap_q[0]};
  wire [LAST:0] m_carry = {m_carry_q, 1'b0};
  // What is added to the lowest bits of its g and e, worked out a cycle early.
  reg [LAST:1] g_terms_q, e_terms_q;

  wire [11:0] zeta_d = swap_q[0] ? ~(zeta_q + 1'b1) : zeta_q - 1'b1;
  wire [1:0] g_low = g_q[1:0] + (odd_q[0] ? f_q[1:0] ^ {2{minus[0]}} : 2'd0) + {1'b0, swap_q[0]};
  wire odd_d = steps && g_low[runs[0]];

  always @(posedge clk) begin
    if (runs[0]) zeta_q <= zeta_d;
    odd_q    <= {odd_q[LAST-1:0], odd_d};
    swap_q   <= {swap_q[LAST-1:0], odd_d && (!runs[0] || zeta_d[11])};
    minus_q  <= minus[LAST-1:0];
    adds_m_q <= adds_m[LAST-1:0];
    if (next) {zeta_q, odd_q, swap_q} <= {~12'd0, {2 * SEGMENTS{1'b0}}};
  end

  // All of this rests while the inverter is not in use, which also keeps its simulation quick.
  always @(posedge clk) begin : segments
    reg [N-1:0] g, e;
    /* verilator lint_off UNUSEDSIGNAL */  // the lowest bits are found from the terms
    reg [N:0] g_sum, e_sum, m_sum;
    /* verilator lint_on UNUSEDSIGNAL */
    reg f_above, d_above;
    integer i, up;

    /* verilator lint_off BLKSEQ */
    if (awake) begin
      for (i = 0; i < SEGMENTS; i = i + 1) begin
        // A halved sum gets its top bit from the segment above, which is a step behind. So that bit
        // comes in the next cycle, and is in the register only from the cycle after.
        up = i < LAST ? i + 1 : LAST;
        g  = g_q[N*i+:N];
        e  = e_q[N*i+:N];
        if (i < LAST && runs[up]) begin
          g[N-1] = g_q[N*up] ^ g_terms_q[up] ^ g_carry[up];
          e[N-1] = e_q[N*up] ^ e_terms_q[up] ^ e_carry[up] ^ m_carry[up];
        end

        // A written lane enters through the adder, into a g of 0.
        g_sum = add(g, odd_q[i] ? f_q[N*i+:N] ^ {N{minus[i]}} : lane << 1, g_carry[i]);
        e_sum = add(e, odd_q[i] ? d_q[N*i+:N] ^ {N{minus[i]}} : {N{1'b0}}, e_carry[i]);
        m_sum = add(e_sum[N-1:0], adds_m[i] ? m_q[N*i+:N] : {N{1'b0}}, m_carry[i]);

        // Under an `if`, Verilator would keep a copy of these, which the test of zeroize would find.
        g_q[N*i+:N-1] <= runs[i] || loads[i] ? g_sum[N-1:1] : g[N-2:0];
        e_q[N*i+:N-1] <= runs[i] ? m_sum[N-1:1] : e[N-2:0];
        d_q[N*i+:N] <= swap_q[i] ? e : d_q[N*i+:N];
        g_q[N*i+N-1] <= loads[i] ? lane[N-1] : i == LAST && runs[i] ? g_sum[N-1] : g[N-1];
        e_q[N*i+N-1] <= i == LAST && runs[i] ? m_sum[N-1] : e[N-1];
        if (swap_q[i] || next) f_q[N*i+:N] <= g;

        if (i < LAST) begin
          f_above = swap_q[up] ? g_q[N*up] : f_q[N*up];
          d_above = swap_q[up] ? e_q[N*up] : d_q[N*up];
          g_terms_q[up] <= odd_q[i] && f_above ^ minus[i];
          e_terms_q[up] <= (odd_q[i] && d_above ^ minus[i]) ^ (adds_m[i] && m_q[N*up]);
          g_carry_q[up] <= g_sum[N];
          e_carry_q[up] <= e_sum[N];
          m_carry_q[up] <= m_sum[N];
        end
      end
    end
    /* verilator lint_on BLKSEQ */

    if (next) begin
      m_q <= g_q;
      g_q <= 0;
      d_q <= 0;
      e_q <= 1;
      g_carry_q <= 0;
    end
  end
endmodule

`default_nettype wire
