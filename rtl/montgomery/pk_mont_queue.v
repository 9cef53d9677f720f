// Holds arithmetic instructions until they may start, so that the sequencer runs ahead of the array
// and its jumps and fetches cost the array no cycle.
//
// An instruction is `startable` once fewer than `distance_ab` earlier ones have results that are too
// late for its factors, and fewer than `distance_c` too late for its addend. Each instruction sends
// one pulse of `settles_ab` and one of `settles_c`, in order, when its result no longer is.
// The assembler sets the distances, so the timing never depends on an address or a value.
// Latency: two cycles.
`default_nettype none

module pk_mont_queue #(
    parameter integer WIDTH = 8
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             push,  // only while there is room
    output reg              room,
    input  wire [WIDTH-1:0] instruction,
    input  wire [      3:0] distance_ab, distance_c,
    output wire             empty,

    output reg  [WIDTH-1:0] head,
    output wire             startable,
    input  wire             start,
    input  wire             settles_ab, settles_c
);
  localparam integer DEPTH = 16;

  // A slack is the head's distance, less the instructions up to the head that have not settled. So
  // each instruction carries the step from the slack of the one before it to its own.
  reg [3:0] last_ab_q, last_c_q;
  reg [5:0] slack_ab_q, slack_c_q;
  wire [4:0] step_ab, step_c;

  reg [WIDTH+9:0] entries[0:DEPTH-1];
  reg [3:0] write_q, read_q;
  reg [DEPTH-1:0] filled_q;  // a one for each entry
  reg head_valid_q;
  wire [WIDTH-1:0] oldest;
  assign {step_ab, step_c, oldest} = entries[read_q];

  wire pop = filled_q[0] && (!head_valid_q || start);
  assign startable = head_valid_q && !slack_ab_q[5] && !slack_c_q[5];
  assign empty = !filled_q[0] && !head_valid_q;

  // Two adders that cannot be merged, since `pop` comes late.
  function [5:0] slack(input [5:0] now, input steps, input [4:0] step, input settles);
    slack = steps ? now + {step[4], step} + {5'd0, settles} : now - {6{settles}};
  endfunction

  always @(posedge clk) begin
    if (push) begin
      entries[write_q] <= {
        {1'b0, distance_ab} + {1'b1, ~last_ab_q}, {1'b0, distance_c} + {1'b1, ~last_c_q}, instruction
      };
      write_q <= write_q + 1'b1;
      {last_ab_q, last_c_q} <= {distance_ab, distance_c};
    end
    if (pop) begin
      head   <= oldest;
      read_q <= read_q + 1'b1;
    end
    head_valid_q <= filled_q[0] || head_valid_q && !start;
    if (push != pop) filled_q <= push ? {filled_q[DEPTH-2:0], 1'b1} : filled_q >> 1;
    room <= !filled_q[DEPTH-2];

    slack_ab_q <= slack(slack_ab_q, pop, step_ab, settles_ab);
    slack_c_q  <= slack(slack_c_q, pop, step_c, settles_c);

    if (rst) begin
      {write_q, read_q, filled_q, head_valid_q} <= 0;
      {last_ab_q, last_c_q, slack_ab_q, slack_c_q} <= 0;
    end
  end
endmodule

`default_nettype wire
