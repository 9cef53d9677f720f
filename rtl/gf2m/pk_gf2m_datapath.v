// The GF(2^M) datapath that microprograms run on. ucode/gf2m schedules for it.
//
// Two units work side by side, each on operand registers of its own:
//   the multiplier    a * b + c, where c is loaded LATENCY cycles after a and b
//   the linear unit   u + v, (u + v)^2, or u^(2^k) where k is POWER2 or POWER3
// Each writes into its own bank of registers. An operand register is loaded with 0, a word of
// either bank, or the result that either unit has in this cycle; u also with `input_word`. The
// factor b can take neither result: it becomes a matrix on the way into its register.
//
// The control ports say what is loaded and stored at the end of this cycle. An operand's field is
// {used, source, address}; one that is not used is loaded with 0.
//
// With LEND, a hard-wired loop can borrow the multiplier while no program uses it. Its operands then
// come from outside.
`default_nettype none

module pk_gf2m_datapath #(
    parameter integer M            = 163,
    parameter integer LATENCY      = 0,    // of the multiplier: 0 or 1 in one pass, and 4 in three
    parameter integer PASSES       = 1,    // or 3: a third of the multiplier, for three cycles
    parameter integer LEND         = 0,
    parameter integer POWER2       = 3,    // POWER2 <= POWER3
    parameter integer POWER3       = 9,
    parameter integer ADDRESS_BITS = 4
) (
    input wire clk,

    input wire [5*(ADDRESS_BITS+3)-1:0] operands,         // {v, u, c, b, a}
    input wire                          use_input,        // for u
    input wire [                   1:0] power,            // pk_gf2m_linear_unit's `select`
    input wire                          multiply,         // at least PASSES cycles apart
    input wire                          store_product,
    input wire [      ADDRESS_BITS-1:0] product_address,
    input wire                          store_linear,
    input wire [      ADDRESS_BITS-1:0] linear_address,
    input wire                          hold,             // u and v keep their values
    input wire [                 M-1:0] input_word,

    output wire [M-1:0] u,
    output wire [M-1:0] v,
    output wire         u_is_zero,
    output wire         multiplying,  // for the program

    input  wire         borrow,
    input  wire [  1:0] borrow_source,  // of a: 0 borrow_a, 1 borrow_late, 2 `product`
    input  wire [M-1:0] borrow_a,
    input  wire [M-1:0] borrow_late,    // may come as late as a product
    input  wire [M-1:0] borrow_b,
    input  wire         borrow_addend,  // else c is 0
    input  wire [M-1:0] borrow_c,
    output wire [M-1:0] a,
    output wire [M-1:0] b,
    output wire [M-1:0] product         // a * b + c
);
  localparam integer FIELD = ADDRESS_BITS + 3;
  localparam integer A = 0, B = 1, C = 2, U = 3, V = 4;
  localparam integer LAST_PASS = PASSES - 1;
  localparam [1:0] NO_PASS = 2'd3;

  wire [M-1:0] c;
  reg [1:0] power_q, pass_q;

  wire [M-1:0] linear_result;
  pk_gf2m_linear_unit #(.M(M), .POWER2(POWER2), .POWER3(POWER3)) linear (
      .u(u), .v(v), .select(power_q), .result(linear_result)
  );

  /* verilator tracing_off */
  wire [5*ADDRESS_BITS-1:0] addresses;
  wire [5*M-1:0] product_words, linear_words;

  pk_register_file #(
      .WIDTH       (M),
      .ADDRESS_BITS(ADDRESS_BITS),
      .PORTS       (5)
  ) product_bank (
      .clk          (clk),
      .write        (store_product),
      .write_address(product_address),
      .write_data   (product),
      .read_address (addresses),
      .read_data    (product_words)
  );

  pk_register_file #(
      .WIDTH       (M),
      .ADDRESS_BITS(ADDRESS_BITS),
      .PORTS       (5)
  ) linear_bank (
      .clk          (clk),
      .write        (store_linear),
      .write_address(linear_address),
      .write_data   (linear_result),
      .read_address (addresses),
      .read_data    (linear_words)
  );

  wire [4:0] used, now, linear_side;  // of each operand; a source is {now, linear_side}
  wire [M-1:0] stored_product[0:4], stored_linear[0:4];

  genvar i;
  generate
    for (i = 0; i < 5; i = i + 1) begin : g_field
      assign {used[i], now[i], linear_side[i], addresses[i*ADDRESS_BITS+:ADDRESS_BITS]} = operands[i*FIELD+:FIELD];
      assign stored_product[i] = product_words[i*M+:M];
      assign stored_linear[i] = linear_words[i*M+:M];
    end
  endgenerate

  wire lent = LEND != 0 && borrow;
  wire new_factors = multiply || PASSES == 1;

  wire [M-1:0] stored_a = linear_side[A] ? stored_linear[A] : stored_product[A];
  pk_gf2m_operand #(.M(M)) operand_a (
      .clk(clk), .load(new_factors), .clear(new_factors && !used[A] && !lent),
      .source(lent ? borrow_source : {now[A], linear_side[A] && (LEND == 0 || now[A])}),
      .word0(LEND == 0 ? stored_product[A] : borrow ? borrow_a : stored_a),
      .word1(LEND == 0 ? stored_linear[A] : borrow_late), .word2(product), .word3(linear_result), .value(a)
  );

  wire [M-1:0] next_b = lent ? borrow_b : linear_side[B] ? stored_linear[B] : stored_product[B];
  wire clear_b = new_factors && !used[B] && !lent;
  wire unused = now[B];

  generate
    if (PASSES == 1) begin : g_full
      wire [M-1:0] ab;
      pk_gf2m_matrix_multiplier #(.M(M), .LATENCY(LATENCY)) multiplier (
          .clk(clk), .load(1'b1), .clear(clear_b), .next_b(next_b), .a(a), .b(b), .product(ab)
      );
      assign product = ab ^ c;
    end else begin : g_folded
      reg [M-1:0] b_q;
      always @(posedge clk) begin
        if (clear_b) b_q <= {M{1'b0}};
        else if (new_factors) b_q <= next_b;
      end
      assign b = b_q;

      pk_gf2m_multiply_add #(.M(M), .LATENCY(LATENCY), .PASSES(PASSES)) multiplier (
          .clk(clk), .pass(pass_q), .a(a), .b(b), .c(c), .result(product)
      );
    end
  endgenerate

  pk_gf2m_operand #(.M(M)) operand_c (
      .clk(clk), .load(1'b1), .clear(!used[C] && !(lent && borrow_addend)), .source({now[C], linear_side[C]}),
      .word0(lent ? borrow_c : stored_product[C]), .word1(stored_linear[C]), .word2(product),
      .word3(linear_result), .value(c)
  );

  pk_gf2m_operand #(.M(M)) operand_u (
      .clk(clk), .load(!hold), .clear(!hold && !used[U]), .source({now[U], linear_side[U]}),
      .word0(use_input ? input_word : stored_product[U]), .word1(stored_linear[U]), .word2(product),
      .word3(linear_result), .value(u)
  );

  pk_gf2m_operand #(.M(M)) operand_v (
      .clk(clk), .load(!hold), .clear(!hold && !used[V]), .source({now[V], linear_side[V]}),
      .word0(stored_product[V]), .word1(stored_linear[V]), .word2(product), .word3(linear_result), .value(v)
  );

  always @(posedge clk) begin
    if (multiply) pass_q <= 2'd0;
    else if (pass_q != LAST_PASS[1:0] && pass_q != NO_PASS) pass_q <= pass_q + 2'd1;
    else pass_q <= NO_PASS;
    power_q <= power;
  end

  assign multiplying = pass_q != NO_PASS;
  assign u_is_zero = u == {M{1'b0}};
endmodule

`default_nettype wire
