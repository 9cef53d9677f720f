// Two hash engines get the same requests, and unrelated data from their memories and rounds. They
// keep in step if they agree on a state's count, on n's length, and on whether a candidate is good.
//
// Those signals are cut, and the second engine is made to take the first one's. Its own count differs
// only when it has just been loaded, which only a request with a state does. Only a nonce has an n and
// candidates.
module sha2_lockstep (
    input clk, rst, req_valid, rsp_ready,
    input [4:0] req_op,
    input [9:0] req_mod_bytes, req_exp_bytes, req_prime_bytes,
    input [1:0] wr_enable, rd_slot,
    input [7:0] wr_slot,
    input [13:0] wr_index, rd_index,
    input [63:0] wr_data
);
  wire [1:0] req_ready, rsp_valid, good, no_order, is_count, is_order, is_candidate, halt;
  wire [5:0] rsp_status;
  wire [13:0] order_bytes;
  wire [121:0] count;

  genvar i;
  for (i = 0; i < 2; i = i + 1) begin : g_copy
    dut engine (
        .clk, .rst, .req_valid, .rsp_ready, .req_op, .req_mod_bytes, .req_exp_bytes,
        .req_prime_bytes, .req_ready(req_ready[i]), .rsp_valid(rsp_valid[i]),
        .rsp_status(rsp_status[3*i+:3]), .wr_enable(wr_enable[i]), .wr_slot(wr_slot[4*i+:4]),
        .wr_index(wr_index[7*i+:7]), .wr_data(wr_data[32*i+:32]), .rd_slot(rd_slot[i]),
        .rd_index(rd_index[7*i+:7]), .halt(halt[i]), .is_count(is_count[i]), .is_order(is_order[i]),
        .is_candidate(is_candidate[i]),
        .\sequencer.count (count[61*i+:61]), .\sequencer.count.i ({count[61*i+8+:53], count[7:0]}),
        .\candidate.order_bytes (order_bytes[7*i+:7]), .\candidate.order_bytes.i (order_bytes[6:0]),
        .\candidate.no_order (no_order[i]), .\candidate.no_order.i (no_order[0]),
        .\sequencer.good (good[i]), .\sequencer.good.i (good[0])
    );
  end

  localparam [2:0] UPDATE = 1, FINISH = 2, HMAC_FINISH = 5, NONCE = 6;

  reg started = 0, loaded = 0;
  reg [2:0] kind;
  always @(posedge clk) begin
    started <= 1;
    loaded <= is_count[0];
    if (req_ready[0]) kind <= req_op[2:0];
  end
  wire runs = !halt[0] && !req_ready[0] && !rsp_valid[0];

  always @* begin
    if (!started) assume (rst);
    assert (req_ready[0] == req_ready[1] && rsp_valid[0] == rsp_valid[1]);
    assert (rsp_status[2:0] == rsp_status[5:3]);
    if (!loaded) assert (count[7:0] == count[61+:8]);
    if (started && runs && is_count[0]) assert (kind == UPDATE || kind == FINISH || kind == HMAC_FINISH);
    if (started && runs && (is_order[0] || is_candidate[0])) assert (kind == NONCE);
  end
endmodule
