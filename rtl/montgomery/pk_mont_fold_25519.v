// The rows of pk_mont_fold for p = 2^255 - 19: x + y + z is its `word`. Three LUTs deep.
//
// Modulo p, 2^256 is 38 and 2^512 is 1444. So the word is s_0 to s_7, and 38 times s_8 to s_15, and
// 1444 times s_16. That last has its sign bit flipped, and a constant below p takes the offset away.
`default_nettype none

module pk_mont_fold_25519 (
    input  wire [16*33-1:0] parts,     // s_0 to s_15
    input  wire [     19:0] top_part,  // s_16
    output wire [    262:0] x, y, z
);
  /* verilator tracing_off */
  localparam integer WIDTH = 263;
  localparam [WIDTH-1:0] CORRECTION = (263'd1 << 255) - 263'd19 - (263'd1444 << 19);

  // The multiple of s_16 and the correction's low 31 bits come to less than 2^32. So only one of
  // their two rows can have bit 31.
  localparam [31:0] TOP = 32'hfffff, SIGN = 32'h80000;
  wire [31:0] top = {12'd0, top_part};
  wire [31:0] ones, twos, fours, top_x, top_y;
  pk_mont_counter #(
      32, {TOP << 2, TOP << 5, TOP << 7, TOP << 8, TOP << 10, 32'd0},
      {SIGN << 2, SIGN << 5, SIGN << 7, SIGN << 8, SIGN << 10, 1'b0, CORRECTION[30:0]}
  ) scale (
      top << 2, top << 5, top << 7, top << 8, top << 10, 32'd0, ones, twos, fours
  );
  pk_mont_add3 #(32) merge (ones, twos, fours, top_x, top_y);

  // The parts' low 32 bits stand side by side. Their carries, shifted, never meet in one row.
  wire [255:0] low, high;
  wire [WIDTH-1:0] carries;
  assign carries[31:0] = {top_x[31] | top_y[31], top_x[30:0]};

  genvar i;
  generate
    for (i = 0; i < 8; i = i + 1) begin : g_column
      wire low_carry = parts[33*i+32], high_carry = parts[33*(i+8)+32];
      assign low[32*i+:32] = parts[33*i+:32];
      assign high[32*i+:32] = parts[33*(i+8)+:32];
      assign carries[32*i+32+:(i<7?32 : 7)] = {
        {i < 7 ? 26 : 1{1'b0}}, high_carry, 2'd0, high_carry, high_carry, low_carry
      };
    end
  endgenerate

  localparam [WIDTH-1:0] HALF = {7'd0, {256{1'b1}}}, CARRIES = {7'h27, {7{32'h27}}, 32'hffffffff};
  localparam [WIDTH-1:0] BELOW_31 = 263'h7fffffff;
  pk_mont_counter #(
      WIDTH, {HALF, HALF << 1, HALF << 2, HALF << 5, CARRIES, BELOW_31},
      {{5 * WIDTH{1'b0}}, CORRECTION & ~BELOW_31}
  ) add (
      {7'd0, low}, {6'd0, high, 1'd0}, {5'd0, high, 2'd0}, {2'd0, high, 5'd0}, carries,
      {232'd0, top_y[30:0]}, x, y, z
  );
endmodule

`default_nettype wire
