// Integer to unsigned tau-adic digits by lazy reduction, two digits a cycle.
//
// k = b + d*tau^M, where b has M digits. tau^M is 1 on the curve, so k acts as d + b. This puts out
// the digits of b + (d + b)*tau^M, by adding to k's digits its own output of M places before.
//
// `load` samples k. In the n-th cycle after it, from 0, the caller says whether n is odd and which
// of the places 2n and 2n + 1 lie in [M, 2M). Their digits come two cycles later. Timing does not
// depend on data.
`default_nettype none

// Mapped apart from the recoders, whose pace its carry chains would set.
(* keep_hierarchy = "yes" *)
module pk_koblitz_converter #(
    parameter integer M = 163,  // at least 7
    parameter integer A = 1     // of the curve: tau^2 = mu*tau - 2, with mu = 2A - 1
) (
    input  wire         clk,
    input  wire         load,
    input  wire [M-1:0] k,
    input  wire         odd,
    input  wire [  1:0] folding,
    output reg  [  1:0] digits
);
  // x + y + carry as gates: LUTs add so few bits faster than carry chains do.
  function [3:0] add(input [3:0] x, input [3:0] y, input carry);
    integer i;
    reg c;
    begin
      c = carry;
      for (i = 0; i < 4; i = i + 1) begin
        add[i] = x[i] ^ y[i] ^ c;
        c = x[i] != y[i] ? c : x[i];
      end
    end
  endfunction

  // x + mu*y
  function [3:0] add_mu(input [3:0] x, input [3:0] y);
    add_mu = A == 1 ? add(x, y, 1'b0) : add(x, ~y, 1'b1);
  endfunction

  // b + r or b - r, from -1 to 2.
  function [3:0] term(input b, input r, input minus);
    term = b == r ? {2'b00, b && !minus, 1'b0} : {{3{r && minus}}, 1'b1};
  endfunction

  // The divider's t is mu*tau.
  wire r0, r1;
  pk_koblitz_divider #(.M(M)) divider (
      .clk (clk),
      .load(load),
      .k   (k),
      .r0  (r0),
      .r1  (r1)
  );

  reg [M-5:0] line_q;
  reg [3:0] in0_q, in1_q;
  reg [3:0] carry0_q, carry1_q;  // signed; the carry's magnitude is at most 4

  // Two divisions by tau: (x0 + x1*tau)/tau is x1 + mu*h - h*tau, with h = floor(x0/2).
  wire [3:0] first = add(carry0_q, in0_q, 1'b0);
  wire [3:0] first_half = {first[3], first[3:1]};
  wire [3:0] second = add_mu(add(carry1_q, in1_q, 1'b0), first_half);
  wire [3:0] second_half = {second[3], second[3:1]};

  always @(posedge clk) begin
    line_q <= {digits, line_q[M-5:2]};
    digits <= {second[0], first[0]};
    if (load) begin
      {in0_q, in1_q, carry0_q, carry1_q} <= 16'd0;
    end else begin
      in0_q <= term(folding[0] && line_q[0], r0, odd);
      in1_q <= term(folding[1] && line_q[1], r1, odd ^ (A == 1));
      carry0_q <= add_mu(add(4'd0, ~first_half, 1'b1), second_half);
      carry1_q <= add(4'd0, ~second_half, 1'b1);
    end
  end
endmodule

`default_nettype wire
