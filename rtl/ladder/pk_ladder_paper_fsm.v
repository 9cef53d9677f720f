// The control unit of pk_ladder_paper: one state for each cycle of the schedule.
//
// The control signals are decoded from the next state and registered, so that the decoding is not
// in front of the multipliers.
//
// Cycles: 6 to set up and check the point, 6 for each bit, 6 before the inversion and 3 after it.
// The inversion is Itoh and Tsujii's, along the bits of M - 1, with two squarings a cycle.
`default_nettype none

// Mapped apart, its decoding does not set the pace for the data path.
(* keep_hierarchy = "yes" *)
module pk_ladder_paper_fsm #(
    parameter integer M = 163  // odd, at least 5
) (
    input  wire       clk,
    input  wire       rst,
    input  wire       start,
    output wire       done,
    input  wire       k_bit,
    input  wire       more_bits,
    output wire       step,
    output reg  [3:0] read_a,
    output reg  [3:0] read_b,
    output reg  [3:0] read_c,
    output reg  [3:0] read_d,
    output reg        add_mult1,
    output reg        add_mult2,
    output reg        use_sqr1,
    output reg        use_sqr2,
    output reg  [7:0] write_mult1,  // one bit for each register
    output reg  [7:0] write_mult2,
    output reg  [7:0] write_adder,
    output reg  [2:0] test          // {on_curve, is_infinity, is_minus_p}
);
  localparam [4:0]
      IDLE = 0, INIT1 = 1, INIT2 = 2, CHECK1 = 3, CHECK2 = 4, CHECK3 = 5, CHECK4 = 6,
      CC1 = 7, CC2 = 8, CC3 = 9, CC4 = 10, CC5 = 11, CC6 = 12,
      BACK1 = 13, BACK2 = 14, BACK3 = 15, BACK4 = 16, BACK5 = 17, BACK6 = 18,
      POWER_FIRST = 19, POWER_MORE = 20, DOUBLE = 21, INCREMENT_SQUARE = 22, INCREMENT = 23,
      AFFINE1 = 24, AFFINE2 = 25, AFFINE3 = 26;

  localparam [3:0] X1 = 0, Z1 = 1, X2 = 2, Z2 = 3, T1 = 4, T2 = 5, T3 = 6, T4 = 7;
  localparam [3:0] XP = 8, YP = 9, A = 10, B = 11, ONE = 12;
  localparam [3:0] NONE = 15;  // as a destination
  localparam [2:0] ON_CURVE = 3'b100, IS_INFINITY = 3'b010, IS_MINUS_P = 3'b001;

  // T1 holds D^(2^n - 1), where n is M - 1 without its lowest `rest_q` bits. DOUBLE takes one more
  // bit into n as a 0, after n squarings in T2, and INCREMENT makes that bit 1.
  localparam integer W = $clog2(M);
  localparam integer TOP = M - 1, TOP_REST = W - 1;
  localparam [W-1:0] EXPONENT = TOP[W-1:0];

  reg [4:0] state_q, state_d;
  reg [W-1:0] rest_q, rest_d, quads_q;
  reg swap_q;

  wire [W-1:0] n_d = EXPONENT >> rest_d;
  wire next_bit = |(EXPONENT & ({{W - 1{1'b0}}, 1'b1} << (rest_q - 1'b1)));

  always @* begin
    rest_d = state_q == BACK6 ? TOP_REST[W-1:0] : state_q == DOUBLE ? rest_q - 1'b1 : rest_q;
    case (state_q)
      IDLE:                    state_d = start ? INIT1 : IDLE;
      CC6:                     state_d = more_bits ? CC1 : BACK1;
      POWER_FIRST, POWER_MORE: state_d = quads_q == 0 ? DOUBLE : POWER_MORE;
      DOUBLE:                  state_d = rest_q == 1 ? AFFINE1 : next_bit ? INCREMENT_SQUARE : POWER_FIRST;
      INCREMENT:               state_d = POWER_FIRST;
      AFFINE3:                 state_d = IDLE;
      default:                 state_d = state_q + 1'b1;
    endcase
    if (rst) state_d = IDLE;
  end

  assign step = state_d == CC1;
  assign done = state_q == AFFINE3;

  // The bit of k picks the point that is doubled, D, and the one that becomes the sum, S.
  wire swap_d = step ? k_bit : swap_q;
  wire [3:0] xd = swap_d ? X2 : X1, zd = swap_d ? Z2 : Z1;
  wire [3:0] xs = swap_d ? X1 : X2, zs = swap_d ? Z1 : Z2;

  function [7:0] one_hot(input [3:0] register);
    one_hot = 8'd1 << register;
  endfunction

  // Each task sets up one unit for the next cycle.
  task mult1(input [3:0] to, input [3:0] left, input [3:0] right);
    begin
      write_mult1 <= one_hot(to);
      read_a      <= left;
      read_b      <= right;
      add_mult1   <= 1'b1;
    end
  endtask

  task mult2(input [3:0] to, input [3:0] left, input [3:0] right);
    begin
      write_mult2 <= one_hot(to);
      read_c      <= left;
      read_d      <= right;
      add_mult2   <= 1'b1;
    end
  endtask

  task sum(input [3:0] to);
    write_adder <= one_hot(to);
  endtask

  always @(posedge clk) begin
    state_q <= state_d;
    rest_q  <= rest_d;
    swap_q  <= swap_d;
    quads_q <= state_d == POWER_FIRST ? (n_d - 1'b1) >> 1 : quads_q - 1'b1;

    {read_a, read_b, read_c, read_d} <= {4{ONE}};
    {add_mult1, add_mult2, use_sqr1, use_sqr2, test} <= 0;
    {write_mult1, write_mult2, write_adder} <= 0;

    case (state_d)
      // (X1 : Z1) = O = (1 : 0) and (X2 : Z2) = P = (x : 1).
      INIT1:  begin mult1(X1, ONE, ONE); mult2(Z2, ONE, ONE); sum(Z1); end
      INIT2:  begin mult1(X2, XP, ONE); read_c <= A; sum(T2); end  // and T2 = x + a

      // T4 = x^2 * (x + a) + b + y^2 + x*y, which BACK3 tests.
      CHECK1: begin mult1(NONE, YP, YP); mult2(NONE, XP, YP); sum(T3); end
      CHECK2: begin mult2(T1, XP, XP); end
      CHECK3: begin mult1(NONE, T1, T2); read_c <= B; sum(T1); end
      CHECK4: begin read_a <= T1; read_c <= T3; sum(T4); end

      // ZS = (XS*ZD + XD*ZS)^2 and XS = x*ZS + (XS*ZD)(XD*ZS).
      CC1:    begin mult1(T1, xs, zd); mult2(T2, xd, zs); sum(zs); use_sqr1 <= 1'b1; end
      CC2:    begin mult1(NONE, T1, T2); mult2(NONE, XP, zs); sum(xs); end
      // ZD = XD^2 * ZD^2 and XD = XD^4 + b*ZD^4.
      CC3:    begin mult1(T1, xd, xd); mult2(T2, zd, zd); end
      CC4:    begin mult1(zd, T1, T2); mult2(T2, T2, T2); end
      CC5:    begin mult1(T1, xd, xd); use_sqr2 <= 1'b1; mult2(T2, B, T2); end
      CC6:    begin read_a <= T1; read_c <= T2; sum(xd); end

      // With U = X1 + x*Z1 and V = X2 + x*Z2: X1 = U*x*Z2, X2 = U*V + (x^2 + y)*Z1*Z2, and the
      // divisor D = x*Z1*Z2 goes into T4 and T1.
      BACK1:  begin mult1(NONE, Z1, XP); read_c <= X1; sum(X1); test <= IS_INFINITY; end
      BACK2:  begin mult1(T1, Z2, XP); read_c <= X2; sum(X2); test <= IS_MINUS_P; end
      BACK3:  begin read_a <= T4; test <= ON_CURVE; mult2(T3, Z1, Z2); end
      BACK4:  begin mult1(NONE, XP, XP); read_c <= YP; sum(T2); end
      BACK5:  begin mult1(NONE, X1, X2); mult2(NONE, T2, T3); sum(X2); end
      BACK6:  begin mult1(X1, X1, T1); mult2(T4, T1, Z1); write_mult2 <= one_hot(T4) | one_hot(T1); end

      // An odd n starts with a single squaring. The last DOUBLE squares too: T1 = D^(2^M - 2).
      POWER_FIRST:      begin mult1(T2, T1, T1); use_sqr2 <= !n_d[0]; end
      POWER_MORE:       begin mult1(T2, T2, T2); use_sqr2 <= 1'b1; end
      DOUBLE:           begin mult1(T1, T1, T2); use_sqr2 <= rest_q == 1; end
      INCREMENT_SQUARE: begin mult1(T1, T1, T1); end
      INCREMENT:        begin mult1(T1, T1, T4); end

      // With t = X1/D: the result is (x + t, y + t*X2/D).
      AFFINE1: begin mult1(X1, X1, T1); mult2(X2, X2, T1); end
      AFFINE2: begin mult1(NONE, X1, X2); read_c <= YP; sum(X2); end
      AFFINE3: begin read_a <= X1; read_c <= XP; sum(X1); end
      default: ;
    endcase
  end

  // For sim/model/meter.h.
  localparam [1:0] PHASE_IDLE = 0, PHASE_SET_UP = 1, PHASE_LOOP = 2, PHASE_END = 3;
  wire [1:0] meter_phase /* verilator public_flat_rd */;
  wire [1:0] meter_busy /* verilator public_flat_rd */;
  wire [1:0] meter_units /* verilator public_flat_rd */;
  assign meter_phase = state_q >= BACK1 ? PHASE_END : state_q >= CC1 ? PHASE_LOOP :
                       state_q != IDLE ? PHASE_SET_UP : PHASE_IDLE;
  assign meter_busy  = {1'b0, add_mult1} + {1'b0, add_mult2};
  assign meter_units = 2'd2;
endmodule

`default_nettype wire
