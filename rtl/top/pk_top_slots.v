// The accelerator's 32 operand slots of 128 words, and their marks. One says that a slot holds the x
// of the point at infinity. Two say who may see it:
//
//   sealed  barred
//     0       0     Readable
//     1       0     Write-only until it is erased
//     1       1     The same, and no HMAC's tag may follow from it
//     0       1     Withheld: it counts as sealed and barred, but only until `lift`
//
// The sequencer has the memory while `busy`, and the bus otherwise. Reset makes every slot
// sealed and barred, since the memory keeps its contents. Latency of a read: two cycles.
`default_nettype none

module pk_top_slots (
    input  wire        clk,
    input  wire        rst,
    input  wire        busy,
    output reg  [31:0] word,
    output wire [31:0] write_only,
    output reg  [31:0] barred,
    output reg  [31:0] at_infinity,

    input  wire [ 3:0] bus_write_bytes,
    input  wire [11:0] bus_write_address,
    input  wire [31:0] bus_write_data,
    input  wire [11:0] bus_read_address,
    input  wire [31:0] bus_seal,

    input  wire        write,
    input  wire [11:0] write_address,
    input  wire [31:0] write_data,
    input  wire [11:0] read_address,
    input  wire        seal, bar, unseal,  // the slot of `write_address`
    input  wire        lift,
    input  wire        infinity            // the mark that `write` leaves
);
  wire [3:0] write_bytes = busy ? {4{write}} : bus_write_bytes;
  wire [11:0] address = busy ? write_address : bus_write_address;
  wire [31:0] ram_word;

  // The marks follow a cycle late, but for those that the bus sets.
  reg [4:0] slot_q;
  reg written_q, infinity_q, seal_q, bar_q, unseal_q, lift_q;
  reg [31:0] sealed_q;
  wire [31:0] chosen = 32'd1 << slot_q;
  wire [31:0] erased = chosen & {32{unseal_q}};
  assign write_only = sealed_q | barred;

  // A RAM for each byte lane needs no logic to choose among banks.
  wire [31:0] data = busy ? write_data : bus_write_data;
  wire [11:0] source = busy ? read_address : bus_read_address;
  genvar i;
  generate
    for (i = 0; i < 4; i = i + 1) begin : g_lane
      pk_top_ram #(.ADDRESS_BITS(12), .BYTES(1)) ram (
          .clk(clk), .write_bytes(write_bytes[i]), .write_address(address),
          .write_data(data[8*i+:8]), .read_address(source), .read_data(ram_word[8*i+:8])
      );
    end
  endgenerate

  always @(posedge clk) begin
    word <= ram_word;  // block RAM leaves no time for logic
    slot_q <= address[11:7];
    {written_q, infinity_q} <= {write_bytes != 0, busy && infinity};
    {seal_q, bar_q, unseal_q, lift_q} <= {seal, bar, unseal, lift};
    sealed_q <= sealed_q & ~erased | chosen & {32{seal_q}} | bus_seal;
    barred <= barred & ~erased & (sealed_q | {32{!lift_q}}) | chosen & {32{bar_q}};
    if (written_q) at_infinity <= at_infinity & ~chosen | chosen & {32{infinity_q}};
    if (rst) begin
      {written_q, seal_q, bar_q, unseal_q, lift_q} <= 5'd0;
      {sealed_q, barred} <= ~64'd0;
      at_infinity <= 32'd0;
    end
  end
endmodule

`default_nettype wire
