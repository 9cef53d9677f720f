// The datapath of the `fast` Koblitz unit. ucode/koblitz/fast schedules for it.
//
// Each control word begins one operation on each of two units, whose results the word of two cycles
// later can read:
//   the multiplier    a * b + c, where c is read a cycle after a and b
//   the linear unit   (u + v)^(2^k), for k up to 7
// Each unit writes into its own bank of registers, where register 0 takes the results that nobody
// wants. A result is forwarded to whoever reads it too soon for the bank, so a routine may start
// while the one before it is still in the pipeline. Only b must wait a cycle more, for the bank.
//
// A linear result can also be stored in the table of points, or raise a flag. b can be a coordinate
// of the term's point, u one of the inputs, and v the constant 1. u and v keep their values until the
// next linear operation, and so serve as the outputs.
`default_nettype none

module pk_koblitz_datapath #(
    parameter integer M = 163
) (
    input wire clk,
    input wire rst,

    input wire [   60:0] control,
    input wire [4*M-1:0] inputs,
    input wire [    4:0] point,     // of the term
    input wire           negative,
    input wire [    2:0] gap,       // either can be added to k
    input wire [    2:0] last_gap,
    input wire           blank,     // u and v are loaded with 0

    // The flags stay until `clear`. Each is raised four cycles after its control word.
    input  wire         clear,
    output reg          off_curve,     // a value was not 0
    output reg          off_subgroup,  // a value's trace was not 0
    output reg          finite,        // a value was not 0
    output wire [M-1:0] u,
    output wire [M-1:0] v,
    output reg          multiplying
);
  localparam integer A = 0, B = 1, C = 2, U = 3, V = 4;
  localparam [1:0] NONE = 0, PRODUCTS = 1, LINEARS = 2, OUTSIDE = 3;  // where an operand is
  localparam [1:0] OFF_CURVE = 1, OFF_SUBGROUP = 2, FINITE = 3;

  // A point has the coordinates S, S + T, X^2, Z^2 and T. Its negative has the first two exchanged.
  function [6:0] table_address(input [4:0] index, input [2:0] coordinate, input negated);
    table_address = coordinate[2] ? {2'b11, index}
                                  : {index, coordinate[1], coordinate[0] ^ (negated && !coordinate[1])};
  endfunction

  wire [6:0] a_field, b_field, c_field, u_field, v_field;  // where, and the register
  wire [4:0] product_to, linear_to, store_point;
  wire [2:0] squarings, store_coordinate;
  wire [1:0] flag;
  wire add_gap, add_last_gap, store;
  assign {flag, store, store_point, store_coordinate, add_last_gap, add_gap, squarings,
          linear_to, product_to, v_field, u_field, c_field, b_field, a_field} = control;

  // The controls of the later stages. A result is written in the cycle after its address is `soon`.
  // None passes three plain registers in a row, which would become a slow LUT shift register.
  wire [4:0] product_soon, linear_soon;
  wire [8:0] store_soon;
  reg [6:0] c_field_q, term_address_q, store_address_q;
  reg [4:0] product_address_q, linear_address_q;
  reg [2:0] squarings_q, extra_q, power_q;
  reg [5:0] flags_q;  // of three stages
  reg linear_q, u_blank_q, v_blank_q, one_q, storing_q;

  wire linear = u_field[6:5] != NONE || v_field[6:5] != NONE;

  pk_delay #(.WIDTH(19), .CYCLES(2)) destinations (
      .clk(clk), .in({product_to, linear_to, store, store_point, store_coordinate}),
      .out({product_soon, linear_soon, store_soon}));

  always @(posedge clk) begin
    c_field_q <= c_field;
    product_address_q <= product_soon;
    linear_address_q <= linear_soon;
    storing_q <= store_soon[8] && !rst;
    store_address_q <= table_address(store_soon[7:3], store_soon[2:0], 1'b0);
    squarings_q <= squarings;
    extra_q <= add_gap ? gap : add_last_gap ? last_gap : 3'd0;
    power_q <= squarings_q + extra_q;
    term_address_q <= table_address(point, b_field[2:0], negative);
    flags_q <= rst ? 6'd0 : {flags_q[3:0], flag};
    multiplying <= a_field[6:5] != NONE;
    linear_q <= linear;
    u_blank_q <= linear && (blank || u_field[6:5] == NONE);
    v_blank_q <= linear && (blank || v_field[6:5] == NONE);
    one_q <= v_field[6:5] == OUTSIDE;
  end

  // The operands.
  wire [M-1:0] product_result, linear_result, coordinate;
  /* verilator tracing_off */
  wire [34:0] fields = {v_field, u_field, c_field_q, b_field, a_field};
  wire [24:0] addresses;
  wire [5*M-1:0] products, linears;

  genvar i;
  generate
    for (i = 0; i < 5; i = i + 1) begin : g_operand
      wire [1:0] where = fields[7*i+5+:2];
      wire [4:0] address = fields[7*i+:5];
      reg [4:0] address_q;
      reg [1:0] source_q;  // as pk_gf2m_operand's words: {forwarded, linear}; for b, {outside, linear}

      always @(posedge clk) begin
        address_q <= address;
        source_q[0] <= where == LINEARS;
        source_q[1] <= i == B ? where == OUTSIDE
                              : where != OUTSIDE && address == (where == LINEARS ? linear_soon : product_soon);
      end

      assign addresses[5*i+:5] = address_q;
    end
  endgenerate

  pk_register_file #(.WIDTH(M), .ADDRESS_BITS(5), .PORTS(5)) product_bank (
      .clk(clk), .write(1'b1), .write_address(product_address_q), .write_data(product_result),
      .read_address(addresses), .read_data(products));
  pk_register_file #(.WIDTH(M), .ADDRESS_BITS(5), .PORTS(5)) linear_bank (
      .clk(clk), .write(1'b1), .write_address(linear_address_q), .write_data(linear_result),
      .read_address(addresses), .read_data(linears));
  pk_register_file #(.WIDTH(M), .ADDRESS_BITS(7), .PORTS(1)) points (
      .clk(clk), .write(storing_q), .write_address(store_address_q), .write_data(linear_result),
      .read_address(term_address_q), .read_data(coordinate));

  wire [1:0] which = addresses[5*U+:2];
  wire [M-1:0] input_word = which[1] ? (which[0] ? inputs[3*M+:M] : inputs[2*M+:M])
                                     : (which[0] ? inputs[M+:M] : inputs[0+:M]);
  /* verilator tracing_on */

  wire [M-1:0] c;
  reg c_unused_q, u_outside_q;

  always @(posedge clk) begin
    c_unused_q  <= c_field_q[6:5] != PRODUCTS && c_field_q[6:5] != LINEARS;
    u_outside_q <= u_field[6:5] == OUTSIDE;
  end

  pk_gf2m_operand #(.M(M)) operand_c (
      .clk(clk), .load(1'b1), .clear(c_unused_q), .source(g_operand[C].source_q),
      .word0(products[C*M+:M]), .word1(linears[C*M+:M]), .word2(product_result), .word3(linear_result), .value(c));
  pk_gf2m_operand #(.M(M)) operand_u (
      .clk(clk), .load(linear_q), .clear(u_blank_q), .source(g_operand[U].source_q),
      .word0(u_outside_q ? input_word : products[U*M+:M]), .word1(linears[U*M+:M]),
      .word2(product_result), .word3(linear_result), .value(u));

  // v is 1 as its lowest bit's bank word, while the other bits are cleared.
  pk_gf2m_operand #(.M(M - 1)) operand_v (
      .clk(clk), .load(linear_q), .clear(v_blank_q || one_q), .source(g_operand[V].source_q),
      .word0(products[V*M+1+:M-1]), .word1(linears[V*M+1+:M-1]),
      .word2(product_result[M-1:1]), .word3(linear_result[M-1:1]), .value(v[M-1:1]));
  pk_gf2m_operand #(.M(1)) operand_v0 (
      .clk(clk), .load(linear_q), .clear(v_blank_q), .source(g_operand[V].source_q),
      .word0(one_q || products[V*M]), .word1(linears[V*M]),
      .word2(product_result[0]), .word3(linear_result[0]), .value(v[0]));

  // The two units.
  wire [1:0] a_source = g_operand[A].source_q, b_source = g_operand[B].source_q;
  wire [M-1:0] product, middle;
  wire trace;

  pk_koblitz_multiplier #(.M(M)) multiplier (
      .clk(clk), .product(product),
      .a(a_source[1] ? (a_source[0] ? linear_result : product_result)
                     : (a_source[0] ? linears[A*M+:M] : products[A*M+:M])),
      .b(b_source[1] ? coordinate : b_source[0] ? linears[B*M+:M] : products[B*M+:M]));
  assign product_result = product ^ c;

  pk_koblitz_squarers #(.M(M)) squarers (
      .clk(clk), .u(u), .v(v), .squarings(power_q), .middle(middle), .result(linear_result));

  // Squaring changes neither a trace, nor whether a value is 0.
  pk_gf2m_trace #(.M(M)) tracer (.a(middle), .trace(trace));
  wire nonzero = middle != {M{1'b0}};

  always @(posedge clk) begin
    off_curve <= !clear && (off_curve || flags_q[5:4] == OFF_CURVE && nonzero);
    off_subgroup <= !clear && (off_subgroup || flags_q[5:4] == OFF_SUBGROUP && trace);
    finite <= !clear && (finite || flags_q[5:4] == FINITE && nonzero);
  end
endmodule

`default_nettype wire
