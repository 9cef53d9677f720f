// After a reset, runs known answers on each of the accelerator's engines, over its bus.
//
// A step of pk_self_test_rom writes a word, awaits a bit, expects a word, or gives the verdict on
// the steps since the last verdict. A bit that is not set after 65,536 reads is a failure, so the
// test ends even if an engine hangs. The bus is that of pk_bridge.
`default_nettype none

module pk_self_test #(
    parameter integer PRIME = 0  // 1: there is no ladder and no Koblitz engine, and both count as passed
) (
    input wire clk,
    input wire rst,

    output wire [4:0] passed,    // the ladder in bit 0, then Koblitz, Montgomery, Curve25519, the hash
    output wire       finished,

    output wire        bus_valid,
    output wire        bus_write,
    output wire [15:0] bus_address,
    output wire [31:0] bus_write_data,
    input  wire        bus_done,
    input  wire [31:0] bus_read_data
);
  localparam [1:0] WRITE = 2'd0, AWAIT = 2'd1, EXPECT = 2'd2, VERDICT = 2'd3;
  localparam integer NOBODY = 5;  // the turn after the last verdict
  localparam [4:0] ABSENT = PRIME != 0 ? 5'b00011 : 5'b00000;

  reg [8:0] index_q;
  reg [15:0] polls_q;
  reg [4:0] passed_q;
  reg [5:0] turn_q;  // one-hot: whose verdict comes next, or none
  reg failed_q;

  // The ROM is deep, so a step has a register, and waits a cycle for it.
  wire [1:0] next_kind;
  wire [15:0] next_address;
  wire [31:0] next_data;
  reg [1:0] kind;
  reg [15:0] address;
  reg [31:0] data;
  reg fetched_q;
  pk_self_test_rom #(.PRIME(PRIME)) rom (
      .index(index_q), .kind(next_kind), .address(next_address), .data(next_data)
  );

  wire wrong = kind == AWAIT ? (bus_read_data & data) == 0 : kind == EXPECT && bus_read_data != data;

  always @(posedge clk) begin
    {kind, address, data} <= {next_kind, next_address, next_data};
    fetched_q <= !rst && !(fetched_q && (kind == VERDICT || bus_done));
    if (rst) begin
      {index_q, polls_q, failed_q} <= 26'd0;
      passed_q <= ABSENT;
      turn_q <= {1'b0, ABSENT} + 1'b1;
    end else if (fetched_q && !finished) begin
      if (kind == VERDICT) begin
        if (!failed_q) passed_q <= passed_q | turn_q[4:0];
        index_q  <= index_q + 1'b1;
        turn_q   <= turn_q << 1;
        failed_q <= 1'b0;
      end else if (bus_done && kind == AWAIT && wrong && !(&polls_q)) begin
        polls_q <= polls_q + 1'b1;
      end else if (bus_done) begin
        index_q  <= index_q + 1'b1;
        polls_q  <= 16'd0;
        failed_q <= failed_q || wrong;
      end
    end
  end

  assign passed = passed_q;
  assign finished = turn_q[NOBODY];
  assign bus_valid = fetched_q && !finished && kind != VERDICT;
  assign bus_write = kind == WRITE;
  assign bus_address = address;
  assign bus_write_data = data;
endmodule

`default_nettype wire
