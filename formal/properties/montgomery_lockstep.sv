// Whatever its program, the Montgomery engine's timing depends on operands only through a branch on
// the carry, or on an index that FETCH has read. formal/montgomery_branches.cpp finds those in the ROM.
//
// Two engines get the same requests and the same arbitrary instructions, and unrelated data from
// their memories and arrays. The sequencer's `holds`, which says that a condition is met, is cut,
// and the second engine is made to take the first one's branches. It keeps the first one's pace,
// and but for those two kinds of branch it never wants another way.
module montgomery_lockstep #(
    parameter ADDRESS_BITS = 12,  // of the ROM
    parameter WORD_BITS = 54
) (
    input clk, rst, req_valid, rsp_ready,
    input [4:0] req_op,
    input [9:0] req_mod_bytes, req_exp_bytes, req_prime_bytes,
    input [WORD_BITS-1:0] instruction,
    input [1:0] wr_enable, rd_slot,
    input [7:0] wr_slot,
    input [13:0] wr_index, rd_index,
    input [63:0] wr_data
);
  wire [1:0] req_ready, rsp_valid, holds, busy, begins, ends;
  wire [9:0] opcode, condition;
  wire [2*ADDRESS_BITS-1:0] pc;

  genvar i;
  for (i = 0; i < 2; i = i + 1) begin : g_copy
    dut engine (
        .clk, .rst, .req_valid, .rsp_ready, .req_op, .req_mod_bytes, .req_exp_bytes,
        .req_prime_bytes, .req_ready(req_ready[i]), .rsp_valid(rsp_valid[i]),
        .wr_enable(wr_enable[i]), .wr_slot(wr_slot[4*i+:4]), .wr_index(wr_index[7*i+:7]),
        .wr_data(wr_data[32*i+:32]), .rd_slot(rd_slot[i]), .rd_index(rd_index[7*i+:7]),
        .\sequencer.instruction.i (instruction),
        .\sequencer.pc_q (pc[ADDRESS_BITS*i+:ADDRESS_BITS]),
        .\sequencer.holds (holds[i]), .\sequencer.holds.i (holds[0]),
        .\sequencer.busy (busy[i]), .\sequencer.begins (begins[i]), .\sequencer.ends_q (ends[i]),
        .\sequencer.opcode (opcode[5*i+:5]), .\sequencer.condition (condition[5*i+:5])
    );
  end

  localparam [4:0] FINISH = 3, FETCH = 10, SET_INDEX = 11;
  localparam [4:0] CARRY = 1, NO_CARRY = 2, INDEX_ZERO = 3, INDEX_NONZERO = 4, R_BIT_CLEAR = 7,
                   DIFFERS = 13;

  wire [4:0] op = opcode[4:0], test = condition[4:0];
  wire branches = begins[0] && op <= FINISH;  // a jump, call, return or finish
  wire on_carry = test == CARRY || test == NO_CARRY || test == DIFFERS;
  wire on_index = test == INDEX_ZERO || test == INDEX_NONZERO || test == R_BIT_CLEAR;

  reg fetched = 1;  // what an earlier request left in the index counts as fetched
  always @(posedge clk) begin
    if (!busy[0] || ends[0] && op == FETCH) fetched <= 1;
    else if (ends[0] && op == SET_INDEX) fetched <= 0;
  end

  always @* begin
    assert (req_ready[0] == req_ready[1] && rsp_valid[0] == rsp_valid[1]);
    assert (pc[0+:ADDRESS_BITS] == pc[ADDRESS_BITS+:ADDRESS_BITS]);
    if (branches && !on_carry && !(on_index && fetched)) assert (holds[0] == holds[1]);
  end
endmodule
