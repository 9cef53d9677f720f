// pk_sha2's handshake. The host reads nothing of the memory while a request runs, nor after a refusal.
module sha2 (
    input clk, rst, req_valid, rsp_ready, wr_enable, rd_slot,
    input [3:0] wr_slot,
    input [4:0] req_op,
    input [6:0] wr_index, rd_index,
    input [31:0] wr_data,
    input [9:0] req_mod_bytes, req_exp_bytes, req_prime_bytes
);
  wire req_ready, rsp_valid, started;
  wire [2:0] rsp_status;
  wire [31:0] rd_data;

  dut engine (.*);
  handshake #(.PAYLOAD(3)) rules (.payload(rsp_status), .*);

  reg hidden = 0;
  always @(posedge clk) hidden <= started && !req_ready && !(rsp_valid && rsp_status == 0);
  always @* if (hidden) assert (rd_data == 0);
endmodule
