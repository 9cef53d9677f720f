// Joins the wide ports of the engines over GF(2^M) to the accelerator's 32-bit words.
//
// Writes and reads are those of pk_montgomery, with its slot numbers. `clear` zeroes every operand,
// and `too_wide` then tells whether a write has set a bit at M or above; such bits are not kept.
// The ladder's scalar has a register of its own, so that no secret reaches the other two engines.
// Latency of a read: one cycle.
`default_nettype none

module pk_binary_port #(
    parameter integer M = 163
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
    input  wire [           M-1:0] adder_rsp_x, adder_rsp_y
);
  localparam integer WORDS = (M + 31) / 32, W = 32 * WORDS, TOP = WORDS - 1;
  localparam integer INDEX_BITS = WORDS > 1 ? $clog2(WORDS) : 1;
  localparam [31:0] TOP_MASK = ~32'd0 >> (W - M);
  localparam [3:0] SLOT_PX = 1, SLOT_PY = 2, SLOT_K = 3, SLOT_A = 4, SLOT_B = 5, SLOT_L = 6,
                   SLOT_QX = 7, SLOT_QY = 8;
  localparam integer OPERANDS = 7;

  wire [OPERANDS-1:0] chosen = {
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
  integer operand, word;

  always @(posedge clk) begin
    if (wr_enable) begin
      if ((wr_data & ~room) != 0) too_wide <= 1'b1;
      for (operand = 0; operand < OPERANDS; operand = operand + 1) begin
        for (word = 0; word < WORDS; word = word + 1) begin
          if (chosen[operand] && wr_index == word[6:0]) begin
            operands_q[W*operand+32*word+:32] <= word == TOP ? wr_data & TOP_MASK : wr_data;
          end
        end
      end
    end
    if (clear) {too_wide, operands_q} <= 0;
  end

  wire [M-1:0] coordinate = for_ladder  ? (rd_slot ? ladder_rsp_y : ladder_rsp_x) :
                            for_koblitz ? (rd_slot ? koblitz_rsp_y : koblitz_rsp_x) :
                                          (rd_slot ? adder_rsp_y : adder_rsp_x);
  wire [W-1:0] padded = {{W - M{1'b0}}, coordinate};

  always @(posedge clk) begin
    rd_data <= rd_index > TOP[6:0] ? 32'd0 : padded[32*rd_index[INDEX_BITS-1:0]+:32];
  end
endmodule

`default_nettype wire
