// The exponent of pk_systolic_control, and the count of its bits whose square has not yet finished.
//
// `load` samples both, and `step` counts down. The outputs follow a cycle after the count.
`default_nettype none

// Mapped apart, its wide multiplexer does not set the pace for the state machine.
(* keep_hierarchy = "yes" *)
module pk_systolic_exponent #(
    parameter integer BITS = 1024  // at least 2
) (
    input  wire                      clk,
    input  wire                      load,
    input  wire [          BITS-1:0] exponent,
    input  wire [$clog2(BITS+1)-1:0] length,
    input  wire                      step,
    output reg                       bit_at_count,
    output reg                       none_left,
    output reg                       too_many
);
  localparam integer COUNT_BITS = $clog2(BITS + 1), TOO_MANY = BITS + 1;

  reg [BITS-1:0] exponent_q;
  reg [COUNT_BITS-1:0] remaining_q;

  always @(posedge clk) begin
    if (load) exponent_q <= exponent;
    if (load) remaining_q <= length;
    else if (step) remaining_q <= remaining_q - 1'b1;

    bit_at_count <= exponent_q[remaining_q[$clog2(BITS)-1:0]];
    none_left <= remaining_q == 0;
    too_many <= {1'b0, remaining_q} >= TOO_MANY[COUNT_BITS:0];
  end
endmodule

`default_nettype wire
