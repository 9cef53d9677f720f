// Gathers 256 bits from the entropy port, ahead of their use. Each word is used once.
//
// A word that equals the one before it is dropped, so a source that is stuck fills nothing. That is
// the only test of the source. Latency of a read: one cycle.
`default_nettype none

module pk_vault_entropy (
    input  wire        clk,
    input  wire        rst,
    input  wire        entropy_valid,
    output wire        entropy_ready,
    input  wire [31:0] entropy_data,

    output wire        full,
    input  wire        read,   // in consecutive cycles. The pool is empty after the last
    input  wire [ 2:0] index,
    output reg  [31:0] word    // 0 unless the pool is full
);
  reg [31:0] pool[0:7];
  reg [31:0] offered_q, last_q;
  reg [3:0] count_q;
  reg offered_valid_q, read_q;

  assign full = count_q[3];
  assign entropy_ready = !full && !offered_valid_q;
  wire takes = offered_valid_q && offered_q != last_q && !full;

  always @(posedge clk) begin
    offered_valid_q <= entropy_valid && entropy_ready;
    if (entropy_valid && entropy_ready) offered_q <= entropy_data;
    if (takes) begin
      pool[count_q[2:0]] <= offered_q;
      last_q  <= offered_q;
      count_q <= count_q + 1'b1;
    end
    read_q <= read;
    word   <= read && full ? pool[index] : 32'd0;
    if (rst || read_q && !read) count_q <= 4'd0;
    if (rst) {offered_valid_q, last_q} <= 0;
  end
endmodule

`default_nettype wire
