// The blocks of rtl/gf2m side by side, each on its own outputs, so that one model tests them all.
`default_nettype none

module tb_gf2m_blocks #(
    parameter integer M = 163
) (
    input  wire           clk,
    input  wire [  M-1:0] a,
    input  wire [  M-1:0] b,
    input  wire [2*M-2:0] wide,
    input  wire [    1:0] select,
    output wire [2*M-2:0] schoolbook,
    output wire [2*M-2:0] karatsuba,
    output wire [  M-1:0] reduced,
    output wire [  M-1:0] square,
    output wire [  M-1:0] power,
    output wire [  M-1:0] digit_product,
    output wire [  M-1:0] folded_product,
    output wire [  M-1:0] product_after_1,
    output wire [  M-1:0] product_after_2,
    output wire [  M-1:0] matrix_b,
    output wire [  M-1:0] matrix_product,
    output wire [  M-1:0] linear_result
);
  // The engines' tests run the deeper multipliers of the large fields, which are slow to compile.
  localparam integer LEVELS = M > 300 ? 1 : M > 7 ? 2 : 1;

  pk_gf2_schoolbook #(.A_BITS(M), .B_BITS(M)) rows (.a(a), .b(b), .product(schoolbook));
  pk_gf2_karatsuba #(.BITS(M), .LEVELS(M > 7 ? 3 : 1)) split (.clk(clk), .a(a), .b(b), .product(karatsuba));
  pk_gf2m_reduce #(.M(M)) reduce (.in(wide), .out(reduced));
  pk_gf2m_square #(.M(M)) squarer (.a(a), .power(square));
  pk_gf2m_power_unit #(.M(M), .POWER1(1), .POWER2(3), .POWER3(9)) chain (.a(a), .select(select), .power(power));
  pk_gf2m_digit_multiplier #(.M(M), .DIGIT(M > 41 ? 41 : 4)) digits (.a(a), .b(b), .product(digit_product));
  pk_gf2m_folded_multiplier #(.M(M), .LEVELS(LEVELS - 1)) folded (.clk(clk), .pass(select), .a(a), .b(b), .product(folded_product));
  pk_gf2m_multiplier #(.M(M), .LATENCY(1), .LEVELS(LEVELS)) one (.clk(clk), .a(a), .b(b), .product(product_after_1));
  pk_gf2m_multiplier #(.M(M), .LATENCY(2), .LEVELS(LEVELS)) two (.clk(clk), .a(a), .b(b), .product(product_after_2));
  pk_gf2m_matrix_multiplier #(.M(M), .LATENCY(1), .LEVELS(LEVELS)) matrix (
      .clk(clk), .load(1'b1), .clear(1'b0), .next_b(b), .a(a), .b(matrix_b), .product(matrix_product)
  );
  pk_gf2m_linear_unit #(.M(M), .POWER2(4), .POWER3(5)) linear (.u(a), .v(b), .select(select), .result(linear_result));
endmodule

`default_nettype wire
