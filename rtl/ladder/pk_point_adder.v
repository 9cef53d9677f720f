// The sum of two affine points of y^2 + xy = x^3 + ax^2 + b over GF(2^M). Small and serial.
//
// It is for public points that are known to be on the curve: it checks nothing, and its time
// depends on the case. The points may be equal, opposite, of order two or at infinity. The
// coordinates of a point at infinity are ignored in a request, and 0 in a response.
//
//   lambda = (y1 + y2) / (x1 + x2), or x1 + y1 / x1 for equal points
//   x3 = lambda^2 + lambda + x1 + x2 + a
//   y3 = lambda (x1 + x3) + x3 + y1
//
// One division of 2M - 1 steps and two bit-serial products of M steps share four registers.
// The operands count only in the cycle that accepts them; the response stays until it is taken.
// Latency: 4M + 7 cycles for distinct points, and at most 4M + 9 for any input at all.
//
// Flatten this module in synthesis: the field's polynomial is a constant from pk_gf2m_reduce.
`default_nettype none

module pk_point_adder #(
    parameter integer M = 163  // a field of pk_gf2m_linear
) (
    input wire clk,
    (* X_INTERFACE_INFO = "xilinx.com:signal:reset:1.0 rst RST",
       X_INTERFACE_PARAMETER = "POLARITY ACTIVE_HIGH" *)
    input wire rst,

    input  wire         req_valid,
    output wire         req_ready,
    input  wire [M-1:0] req_x1,
    input  wire [M-1:0] req_y1,
    input  wire         req_infinity1,
    input  wire [M-1:0] req_x2,
    input  wire [M-1:0] req_y2,
    input  wire         req_infinity2,
    input  wire [M-1:0] req_a,

    output wire         rsp_valid,
    input  wire         rsp_ready,
    output wire [M-1:0] rsp_x,
    output wire [M-1:0] rsp_y,
    output wire         rsp_infinity
);
  localparam [3:0] IDLE = 4'd0;
  localparam [3:0] COMPARE = 4'd1;  // r = x1 + x2 and u = y1 + y2; for a doubling, then x1 and y1
  localparam [3:0] CLASSIFY = 4'd2;
  localparam [3:0] DIVIDE = 4'd3;  // v = u / r
  localparam [3:0] SLOPE = 4'd4;  // v = lambda
  localparam [3:0] START_X = 4'd5;
  localparam [3:0] MULTIPLY_X = 4'd6;  // u = lambda (lambda + 1)
  localparam [3:0] OFFSET = 4'd7;  // t = x1 + x3
  localparam [3:0] START_Y = 4'd8;
  localparam [3:0] MULTIPLY_Y = 4'd9;  // u = lambda (x1 + x3)
  localparam [3:0] FINISH = 4'd10;
  localparam [3:0] SECOND = 4'd11;  // the sum is the second point
  localparam [3:0] VANISH = 4'd12;  // the sum is at infinity
  localparam [3:0] DONE = 4'd13;

  localparam integer W = $clog2(2 * M);
  localparam integer LAST_DIVISION_STEP = 2 * M - 2;
  localparam integer LAST_PRODUCT_STEP = M - 1;
  localparam [M-1:0] ZERO = {M{1'b0}}, ONE = {{M - 1{1'b0}}, 1'b1};

  // The polynomial f without its leading term is z^M mod f.
  wire [M-1:0] f_low;
  pk_gf2m_reduce #(
      .M(M)
  ) polynomial (
      .in ({{M - 2{1'b0}}, 1'b1, ZERO}),
      .out(f_low)
  );
  wire [M-1:0] f_high = {1'b1, f_low[M-1:1]};  // (f + 1) / z

  function [M-1:0] when(input condition, input [M-1:0] value);
    when = condition ? value : ZERO;
  endfunction

  reg [3:0] state_q, state_d;
  reg [W-1:0] steps_q;
  reg [W:0] delta_q;  // the bound on the degree of r less that of s, in two's complement
  reg infinity1_q, infinity2_q, doubling_q, infinity_q, r_zero_q, u_zero_q;
  reg [M-1:0] x_q, y_q;  // the first point, and then the sum
  reg [M-1:0] t_q;  // x2 + a, and then x1 + x3

  // The division is a binary GCD that compares bounds on the degrees, and so takes a fixed number
  // of steps. It keeps u / r = v / s while r goes to 0 and s to 1.
  // s is always odd, so s_q holds its upper M bits. In a product s_q is the multiplier.
  reg [M-1:0] r_q, s_q, u_q, v_q;

  wire last = steps_q == 0;
  wire swap = state_q == DIVIDE && r_q[0] && delta_q[W];

  always @* begin
    state_d = state_q;
    case (state_q)
      IDLE: if (req_valid) state_d = COMPARE;
      COMPARE: state_d = CLASSIFY;
      CLASSIFY:
      if (infinity1_q) state_d = infinity2_q ? VANISH : SECOND;
      else if (infinity2_q) state_d = DONE;
      else if (!r_zero_q) state_d = DIVIDE;
      else state_d = doubling_q || !u_zero_q ? VANISH : COMPARE;
      DIVIDE: if (last) state_d = SLOPE;
      SLOPE: state_d = START_X;
      START_X: state_d = MULTIPLY_X;
      MULTIPLY_X: if (last) state_d = OFFSET;
      OFFSET: state_d = START_Y;
      START_Y: state_d = MULTIPLY_Y;
      MULTIPLY_Y: if (last) state_d = FINISH;
      FINISH, SECOND, VANISH: state_d = DONE;
      default: if (rsp_ready) state_d = IDLE;
    endcase
    if (rst) state_d = IDLE;
  end

  // Each of these enables hundreds of flip-flops, so it comes straight from a register. An idle adder
  // samples in every cycle, and the last sample is that of the accepted request.
  reg load, equal_x, start, multiply, r_moves, u_moves;
  wire classify = state_q == CLASSIFY;
  wire divide = state_q == DIVIDE;
  wire r_zero = r_q == ZERO;
  wire equal_x_d = state_d == CLASSIFY && r_zero && !infinity1_q;
  wire multiply_d = state_d == MULTIPLY_X || state_d == MULTIPLY_Y;

  always @(posedge clk) begin
    state_q  <= state_d;
    load     <= state_d == IDLE;
    equal_x  <= equal_x_d;
    start    <= state_d == START_X || state_d == START_Y;
    multiply <= multiply_d;
    r_moves  <= state_d == IDLE || state_d == DIVIDE || equal_x_d;
    u_moves  <= state_d == IDLE || state_d == DIVIDE || equal_x_d || multiply_d;
  end

  always @(posedge clk) begin
    if (load) infinity1_q <= req_infinity1;
    if (load) infinity2_q <= req_infinity2;
    if (load || equal_x) doubling_q <= equal_x;
    if (load || state_q == VANISH) infinity_q <= !load;
    if (state_q == COMPARE) r_zero_q <= r_zero;
    if (state_q == COMPARE) u_zero_q <= u_q == ZERO;

    if (classify) steps_q <= LAST_DIVISION_STEP[W-1:0];
    else if (start) steps_q <= LAST_PRODUCT_STEP[W-1:0];
    else steps_q <= steps_q - 1'b1;

    if (classify) delta_q <= {W + 1{1'b1}};
    else delta_q <= swap ? ~delta_q : delta_q - 1'b1;
  end

  // Each choice below has at most six inputs a bit, its select lines included, and so is one LUT.
  // The lines are kept, or synthesis would fold the states into every bit.
  //
  //   lines    00             01         10            11
  //   x_from   x1             x + r      x + t
  //   y_from   y1             y + u      y + u + x
  //   s_from   r / z          s z        v + 1         t
  //   u_from   the request    x and y    u z                         (r_new and u_new)
  //   step     u_new          u_new + v  u / z         (u + v) / z   (and r likewise, with s)
  (* keep = "true" *) wire [1:0] x_from, y_from, s_from, u_from, step;
  (* keep = "true" *) wire t_from;
  (* keep = "true" *) wire [M-1:0] r_new, u_new;
  assign x_from = {state_q == START_Y, state_q == SECOND};
  assign y_from = {state_q == FINISH, state_q == SECOND};
  assign s_from = {start, state_q == START_Y || multiply};
  assign u_from = {multiply, classify};
  assign step = {divide, divide ? r_q[0] : multiply && s_q[M-1]};
  assign t_from = state_q == OFFSET;

  function [M-1:0] choose(input [1:0] select, input [M-1:0] a, b, c, d);
    choose = select[1] ? (select[0] ? d : c) : (select[0] ? b : a);
  endfunction

  wire [M-1:0] u_times_z = (u_q << 1) ^ when(u_q[M-1], f_low);

  function [M-1:0] over_z(input [M-1:0] a);
    over_z = (a >> 1) ^ when(a[0], f_high);
  endfunction

  assign r_new = u_from[0] ? x_q : req_x1 ^ req_x2;
  assign u_new = u_from[1] ? u_times_z : u_from[0] ? y_q : req_y1 ^ req_y2;

  always @(posedge clk) begin
    if (state_q == VANISH) x_q <= ZERO;
    else if (load || x_from != 0) x_q <= choose(x_from, req_x1, x_q ^ r_q, x_q ^ t_q, x_q ^ t_q);

    if (state_q == VANISH) y_q <= ZERO;
    else if (load || y_from != 0) y_q <= y_from == 0 ? req_y1 : y_q ^ u_q ^ when(y_from[1], x_q);

    if (load || t_from) t_q <= t_from ? t_q ^ u_q : req_x2 ^ req_a;

    if (r_moves) r_q <= step[1] ? (r_q >> 1) ^ when(step[0], s_q) : r_new;

    if (classify) s_q <= f_high;
    else if (swap || start || multiply)
      s_q <= choose(s_from, r_q >> 1, s_q << 1, v_q ^ ONE, t_q);

    if (start) u_q <= ZERO;
    else if (u_moves)
      u_q <= step[1] ? over_z(u_q ^ when(step[0], v_q)) : u_new ^ when(step[0], v_q);

    if (classify) v_q <= ZERO;
    else if (swap || (state_q == SLOPE && doubling_q)) v_q <= step[1] ? u_q : v_q ^ x_q;
  end

  assign req_ready    = state_q == IDLE;
  assign rsp_valid    = state_q == DONE;
  assign rsp_x        = x_q;
  assign rsp_y        = y_q;
  assign rsp_infinity = infinity_q;
endmodule

`default_nettype wire
