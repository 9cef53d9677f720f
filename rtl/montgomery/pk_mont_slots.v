// The operand memory: sixteen slots of 512 bytes, least significant byte first.
//
// While the engine is not busy the host writes 32-bit words of any slot, and reads the two result
// slots, 12 and 13. While it is busy the host's writes are dropped and its reads give 0.
// Latency of a read: one cycle for the host, two for the engine.
`default_nettype none

module pk_mont_slots #(
    parameter integer LANE = 2  // the engine moves so many bytes at a time: 1 or 2
) (
    input  wire        clk,
    input  wire        busy,

    input  wire        wr_enable,
    input  wire [ 3:0] wr_slot,
    input  wire [ 6:0] wr_index,
    input  wire [31:0] wr_data,
    input  wire        rd_slot,
    input  wire [ 6:0] rd_index,
    output wire [31:0] rd_data,

    input  wire [      12:0] read_address,   // of a byte; the lane that holds it is read
    output wire [8*LANE-1:0] read_lane,
    input  wire              write,          // a word's first lane also clears the rest of it
    input  wire [      12:0] write_address,
    input  wire [8*LANE-1:0] write_lane
);
  localparam [1:0] FIRST_BYTE = LANE == 2 ? 2'b10 : 2'b11;  // masks an address down to its lane
  localparam [2:0] RESULT_SLOTS = 3'b110;

  wire [31:0] word;
  wire [10:0] word_read = busy ? read_address[12:2] : {RESULT_SLOTS, rd_slot, rd_index};
  wire [10:0] word_written = busy ? write_address[12:2] : {wr_slot, wr_index};

  genvar i;
  generate
    for (i = 0; i < 4; i = i + 1) begin : g_lane
      localparam [1:0] BYTE = i;
      wire own = (write_address[1:0] & FIRST_BYTE) == (BYTE & FIRST_BYTE);
      pk_mont_ram #(.WIDTH(8), .ADDRESS_BITS(11)) ram (
          .clk(clk),
          .write(busy ? write && (own || write_address[1:0] == 0) : wr_enable),
          .write_address(word_written),
          .write_data(!busy ? wr_data[8*i+:8] : own ? write_lane[8*(i%LANE)+:8] : 8'd0),
          .read_address(word_read),
          .read_data(word[8*i+:8])
      );
    end
  endgenerate

  reg [1:0] lane_1, lane_2;
  reg [31:0] word_2;
  reg hidden_1;
  always @(posedge clk) begin
    lane_1   <= read_address[1:0] & FIRST_BYTE;
    lane_2   <= lane_1;
    word_2   <= word;
    hidden_1 <= busy;
  end

  assign read_lane = word_2[8*lane_2+:8*LANE];
  assign rd_data   = hidden_1 ? 32'd0 : word;
endmodule

`default_nettype wire
