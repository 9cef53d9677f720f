// Joins the wide ports of the engines over GF(2^M) to the accelerator's 32-bit words.
//
// Writes and reads are those of pk_montgomery, with its slot numbers. `clear` zeroes every operand,
// and `too_wide` then tells whether a write has set a bit at M or above; such bits are not kept.
// The ladder's scalar has a register of its own, so that no secret reaches the other two engines.
//
// With BLINDING, two more slots feed pk_ladder_blinded. Slot 9 is `random`, of M bits. Slot 10 is
// `long_k`, of 8 * LONG_BYTES bits, and a write to it sets `blind`. Both drop the bits that they have
// no room for, and leave `too_wide` alone. `clear` zeroes all three, and without BLINDING they are 0.
//
// Latency of a read: one cycle.
`default_nettype none

module pk_binary_port #(
    parameter integer M        = 163,
    parameter integer BLINDING = 0
) (
    input  wire                    clk,
    input  wire                    for_ladder,
    input  wire                    for_koblitz,  // with neither, it serves the adder
    input  wire                    clear,
    input  wire                    wr_enable,
    input  wire [             3:0] wr_slot,
    input  wire [             6:0] wr_index,
    input  wire [            31:0] wr_data,
    output reg                     too_wide,
    input  wire                    rd_slot,      // 0: x; 1: y
    input  wire [             6:0] rd_index,
    output reg  [            31:0] rd_data,

    output wire [(M+31)/32*32-1:0] secret_k, k, px, py, a_or_l, b_or_qx, qy,
    input  wire [           M-1:0] ladder_rsp_x, ladder_rsp_y,
    input  wire [           M-1:0] koblitz_rsp_x, koblitz_rsp_y,
    input  wire [           M-1:0] adder_rsp_x, adder_rsp_y,

    output wire                            blind,
    output wire [        (M+31)/32*32-1:0] random,
    output wire [((M+7)/8*3/2+5)/4*32-1:0] long_k
);
  localparam integer WORDS = (M + 31) / 32, W = 32 * WORDS, TOP = WORDS - 1;
  localparam integer INDEX_BITS = WORDS > 1 ? $clog2(WORDS) : 1;
  localparam [31:0] TOP_MASK = ~32'd0 >> (W - M);
  localparam [3:0] SLOT_PX = 1, SLOT_PY = 2, SLOT_K = 3, SLOT_A = 4, SLOT_B = 5, SLOT_L = 6,
                   SLOT_QX = 7, SLOT_QY = 8, SLOT_RANDOM = 9, SLOT_LONG_K = 10;
  localparam integer OPERANDS = 7;

  (* keep = "true" *) wire [OPERANDS-1:0] chosen;
  assign chosen = {
    wr_slot == SLOT_K && for_ladder,
    wr_slot == SLOT_K && !for_ladder,
    wr_slot == SLOT_PX,
    wr_slot == SLOT_PY,
    wr_slot == SLOT_A || wr_slot == SLOT_L,
    wr_slot == SLOT_B || wr_slot == SLOT_QX,
    wr_slot == SLOT_QY
  };
  reg [OPERANDS*W-1:0] operands_q;
  assign {secret_k, k, px, py, a_or_l, b_or_qx, qy} = operands_q;

  wire [31:0] room = wr_index > TOP[6:0] ? 32'd0 : wr_index == TOP[6:0] ? TOP_MASK : ~32'd0;
  wire for_blinding = BLINDING != 0 && (wr_slot == SLOT_RANDOM || wr_slot == SLOT_LONG_K);
  integer operand, word;

  // Kept, so that `wr_enable`, which comes late, is one LUT from the registers.
  (* keep = "true" *) wire [WORDS-1:0] at_word;
  assign at_word = {{WORDS - 1{1'b0}}, 1'b1} << wr_index;

  always @(posedge clk) begin
    if (wr_enable) begin
      if ((wr_data & ~room) != 0 && !for_blinding) too_wide <= 1'b1;
      for (operand = 0; operand < OPERANDS; operand = operand + 1) begin
        for (word = 0; word < WORDS; word = word + 1) begin
          if (chosen[operand] && at_word[word]) begin
            operands_q[W*operand+32*word+:32] <= word == TOP ? wr_data & TOP_MASK : wr_data;
          end
        end
      end
    end
    if (clear) {too_wide, operands_q} <= 0;
  end

  generate
    if (BLINDING != 0) begin : g_blinding
      localparam integer LONG_BYTES = (M + 7) / 8 * 3 / 2 + 2, LONG_WORDS = (LONG_BYTES + 3) / 4;
      localparam [31:0] LONG_TOP_MASK = ~32'd0 >> (32 * LONG_WORDS - 8 * LONG_BYTES);
      reg blind_q;
      reg [W-1:0] random_q;
      reg [32*LONG_WORDS-1:0] long_k_q;
      assign {blind, random, long_k} = {blind_q, random_q, long_k_q};
      integer i;

      always @(posedge clk) begin
        if (wr_enable && wr_slot == SLOT_RANDOM) begin
          for (i = 0; i < WORDS; i = i + 1) begin
            if (at_word[i]) random_q[32*i+:32] <= i == TOP ? wr_data & TOP_MASK : wr_data;
          end
        end
        if (wr_enable && wr_slot == SLOT_LONG_K) begin
          blind_q <= 1'b1;
          for (i = 0; i < LONG_WORDS; i = i + 1) begin
            if (wr_index == i[6:0]) long_k_q[32*i+:32] <= i == LONG_WORDS - 1 ? wr_data & LONG_TOP_MASK : wr_data;
          end
        end
        if (clear) {blind_q, random_q, long_k_q} <= 0;
      end
    end else begin : g_no_blinding
      assign {blind, random, long_k} = 0;
    end
  endgenerate

  wire [M-1:0] coordinate = for_ladder  ? (rd_slot ? ladder_rsp_y : ladder_rsp_x) :
                            for_koblitz ? (rd_slot ? koblitz_rsp_y : koblitz_rsp_x) :
                                          (rd_slot ? adder_rsp_y : adder_rsp_x);
  wire [W-1:0] padded = {{W - M{1'b0}}, coordinate};

  always @(posedge clk) begin
    rd_data <= rd_index > TOP[6:0] ? 32'd0 : padded[32*rd_index[INDEX_BITS-1:0]+:32];
  end
endmodule

`default_nettype wire
