// pk_ladder or pk_ladder_blinded, in one of two ways:
//   LIMIT = 0  its handshake; and the outputs are 0 unless they hold an accepted, finite result
//   otherwise  every request is answered within LIMIT cycles, and all of one kind, plain or
//              blinded, in the same number
module ladder #(
    parameter integer M     = 7,
    parameter integer LIMIT = 0,
    parameter integer KINDS = 1   // 2 if req_blind may change the cycles
) (
    input clk, rst, req_valid, rsp_ready, req_blind,
    input [(M+31)/32*32-1:0] req_k, req_x, req_y, req_a, req_b, req_random,
    input [((M+7)/8*3/2+5)/4*32-1:0] req_long_k
);
  wire req_ready, rsp_valid, rsp_infinity, started, responds;
  wire [2:0] rsp_status;
  wire [M-1:0] rsp_x, rsp_y;

  dut engine (.*);

  if (LIMIT == 0) begin : g_handshake
    handshake #(2 * M + 4) rules (.payload({rsp_status, rsp_infinity, rsp_x, rsp_y}), .*);
    wire finite = rsp_valid && rsp_status == 0 && !rsp_infinity;
    always @* if (started && !finite) assert ({rsp_x, rsp_y} == 0);
  end else begin : g_latency
    wire [$clog2(LIMIT+2)-1:0] cycles;
    reg [$clog2(LIMIT+2)-1:0] latency = 0;
    stopwatch #(LIMIT) watch (.*);

    // The first cycle picks the kind that is timed.
    reg picked = 0, timed_kind = 0, kind = 0;
    wire timed = responds && (KINDS == 1 || kind == timed_kind);
    always @(posedge clk) begin
      picked <= 1;
      if (!picked) timed_kind <= req_blind;
      if (req_valid && req_ready) kind <= req_blind;
      if (timed) latency <= cycles;
    end
    always @* if (timed && latency != 0) assert (cycles == latency);
  end
endmodule
