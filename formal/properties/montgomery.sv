// pk_montgomery_protocols's handshake. The host reads nothing of the memory while a request runs.
module montgomery (
    input clk, rst, req_valid, rsp_ready, wr_enable, rd_slot,
    input [3:0] wr_slot,
    input [4:0] req_op,
    input [6:0] wr_index, rd_index,
    input [31:0] wr_data,
    input [9:0] req_mod_bytes, req_exp_bytes, req_prime_bytes
);
  wire req_ready, rsp_valid, rsp_infinity, started;
  wire [2:0] rsp_status;
  wire [12:0] rsp_r_bits;
  wire [31:0] rd_data;

  dut engine (.*);
  // `rsp_r_bits` means nothing before the first operation with a modulus, but holds all the same.
  handshake #(.PAYLOAD(17)) rules (.payload({rsp_status, rsp_infinity, rsp_r_bits}), .*);

  reg was_running = 0;
  always @(posedge clk) was_running <= started && !req_ready && !rsp_valid;
  always @* if (was_running) assert (rd_data == 0);
endmodule
