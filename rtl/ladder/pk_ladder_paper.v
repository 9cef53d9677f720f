// The `paper` core of pk_ladder, after "An Efficient Elliptic-Curve Point Multiplication
// Architecture for High-Speed Cryptographic Applications": the memory unit and the data path.
// pk_ladder_paper_fsm is its control unit, and docs/paper.md lists where it departs from the text.
//
//   MULT-1 = A * B, followed by SQR-2
//   MULT-2 = C * D
//   adder  = (MULT-1 or A) + (MULT-2 or C), followed by SQR-1
//
// A, B, C and D each come from one of the eight registers or from a constant. Each of the three
// rows has a write port, with or without its squarer.
`default_nettype none

module pk_ladder_paper #(
    parameter integer M = 163
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         start,        // the operands arrive in the next cycle, and then stay
    output wire         done,
    input  wire         k_bit,
    input  wire         more_bits,
    output wire         step,
    input  wire [M-1:0] px,
    input  wire [M-1:0] py,
    input  wire [M-1:0] a,
    input  wire [M-1:0] b,
    output wire         on_curve,
    output wire         is_infinity,
    output wire         is_minus_p,
    output wire [M-1:0] x,
    output wire [M-1:0] y
);
  localparam integer DIGIT = 41;
  localparam [M-1:0] ONE = 1;

  wire [3:0] read_a, read_b, read_c, read_d;
  wire [7:0] write_mult1, write_mult2, write_adder;
  wire add_mult1, add_mult2, use_sqr1, use_sqr2;
  wire [2:0] test;

  pk_ladder_paper_fsm #(
      .M(M)
  ) control (
      .clk(clk), .rst(rst), .start(start), .done(done),
      .k_bit(k_bit), .more_bits(more_bits), .step(step),
      .read_a(read_a), .read_b(read_b), .read_c(read_c), .read_d(read_d),
      .add_mult1(add_mult1), .add_mult2(add_mult2), .use_sqr1(use_sqr1), .use_sqr2(use_sqr2),
      .write_mult1(write_mult1), .write_mult2(write_mult2), .write_adder(write_adder), .test(test)
  );

  // X1, Z1, X2, Z2 and T1 to T4, then the constants, as the control unit numbers them.
  localparam integer X1 = 0, X2 = 2, XP = 8, YP = 9, A = 10, B = 11;
  wire [M-1:0] words[0:11];
  assign {words[XP], words[YP], words[A], words[B]} = {px, py, a, b};

  // Each operand is two levels of LUTs. The addresses from 12 on give 1.
  wire [15:0] reads = {read_d, read_c, read_b, read_a};
  genvar i, j;
  generate
    for (i = 0; i < 4; i = i + 1) begin : g_operand
      for (j = 0; j < 3; j = j + 1) begin : g_four
        wire [M-1:0] word;
        pk_gf2m_choice #(M) choice (reads[4*i+:2], words[4*j], words[4*j+1], words[4*j+2], words[4*j+3], word);
      end
      wire [M-1:0] word;
      pk_gf2m_choice #(M) choice (reads[4*i+2+:2], g_four[0].word, g_four[1].word, g_four[2].word, ONE, word);
    end
  endgenerate

  wire [M-1:0] op_a = g_operand[0].word, op_b = g_operand[1].word;
  wire [M-1:0] op_c = g_operand[2].word, op_d = g_operand[3].word;
  wire [M-1:0] mult1, mult2, sqr1, sqr2;
  wire [M-1:0] adder = (add_mult1 ? mult1 : op_a) ^ (add_mult2 ? mult2 : op_c);

  pk_gf2m_digit_multiplier #(.M(M), .DIGIT(DIGIT)) mult_1 (.a(op_a), .b(op_b), .product(mult1));
  pk_gf2m_digit_multiplier #(.M(M), .DIGIT(DIGIT)) mult_2 (.a(op_c), .b(op_d), .product(mult2));
  pk_gf2m_square #(.M(M)) sqr_1 (.a(adder), .power(sqr1));
  pk_gf2m_square #(.M(M)) sqr_2 (.a(mult1), .power(sqr2));

  wire [M-1:0] from_mult1 = use_sqr2 ? sqr2 : mult1;
  wire [M-1:0] from_adder = use_sqr1 ? sqr1 : adder;

  generate
    for (i = 0; i < 8; i = i + 1) begin : g_register
      reg [M-1:0] word_q;
      always @(posedge clk) begin
        if (write_adder[i]) word_q <= from_adder;
        else if (write_mult1[i]) word_q <= from_mult1;
        else if (write_mult2[i]) word_q <= mult2;
      end
      assign words[i] = word_q;
    end
  endgenerate

  // Each bit of `test` stores in one flag whether A is 0.
  reg [2:0] flags_q;
  always @(posedge clk) flags_q <= (flags_q & ~test) | (test & {3{op_a == {M{1'b0}}}});

  assign {on_curve, is_infinity, is_minus_p} = flags_q;
  assign x = words[X1];
  assign y = words[X2];
endmodule

`default_nettype wire
