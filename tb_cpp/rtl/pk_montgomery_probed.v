// pk_montgomery_protocols, with a look into its memories and its wide registers for the test of ZEROIZE.
`default_nettype none

module pk_montgomery_probed #(
    parameter integer LIMBS     = 2,
    parameter integer LIMB_BITS = 4,
    parameter integer MAX_BITS  = 120  // 9 to 16 words, for a working memory of 3,072
) (
    input  wire        clk, rst, wr_enable, rd_slot, req_valid, rsp_ready,
    input  wire [ 3:0] wr_slot,
    input  wire [ 4:0] req_op,
    input  wire [ 6:0] wr_index, rd_index,
    input  wire [31:0] wr_data,
    input  wire [ 9:0] req_mod_bytes, req_exp_bytes, req_prime_bytes,
    output wire        req_ready, rsp_valid, rsp_infinity,
    output wire [31:0] rd_data,
    output wire [ 2:0] rsp_status,
    output wire [12:0] rsp_r_bits,

    input  wire [11:0] probe_address,
    output reg         probe_nonzero  // a memory at that address, or a register; one cycle later
);
  pk_montgomery_protocols #(.LIMBS(LIMBS), .LIMB_BITS(LIMB_BITS), .MAX_BITS(MAX_BITS)) engine (
      .clk(clk), .rst(rst), .wr_enable(wr_enable), .wr_slot(wr_slot), .wr_index(wr_index),
      .wr_data(wr_data), .rd_slot(rd_slot), .rd_index(rd_index), .rd_data(rd_data),
      .req_valid(req_valid), .req_ready(req_ready), .req_op(req_op), .req_mod_bytes(req_mod_bytes),
      .req_exp_bytes(req_exp_bytes), .req_prime_bytes(req_prime_bytes), .rsp_valid(rsp_valid),
      .rsp_ready(rsp_ready), .rsp_status(rsp_status), .rsp_infinity(rsp_infinity),
      .rsp_r_bits(rsp_r_bits)
  );

  always @(posedge clk) begin
    probe_nonzero <= |{
      engine.slots.g_lane[0].ram.words[probe_address[10:0]],
      engine.slots.g_lane[1].ram.words[probe_address[10:0]],
      engine.slots.g_lane[2].ram.words[probe_address[10:0]],
      engine.slots.g_lane[3].ram.words[probe_address[10:0]],
      engine.datapath.g_copy[0].ram.words[probe_address[8:0]],
      engine.datapath.g_copy[1].ram.words[probe_address],
      engine.datapath.g_copy[2].ram.words[probe_address[8:0]],
      engine.datapath.a_1, engine.datapath.b_1, engine.datapath.c_6,
      engine.datapath.a_2, engine.datapath.b_2, engine.datapath.c_7, engine.datapath.word_10,
      engine.slots.word_2, engine.mover.work_write_data,
      engine.indices, engine.carry,
      engine.g_inverter.inverter.numbers.m_q, engine.g_inverter.inverter.numbers.f_q,
      engine.g_inverter.inverter.numbers.g_q, engine.g_inverter.inverter.numbers.d_q
    };
  end
endmodule

`default_nettype wire
