// 1/x modulo an odd m, beside the array: one division step a cycle, in a number of cycles that
// depends on the stated length alone. After "Fast constant-time gcd computation and modular
// inversion", with delta starting at 1/2.
//
// f = m, g = x, d = 0 and e = 1 at first, and each step keeps f = d*x and g = e*x modulo m:
//
//   delta > 0 and g odd:   delta, f, g, d, e  <-  1 - delta, g, (g - f)/2, e, (e - d)/2
//   otherwise:             delta, g, e        <-  1 + delta, (g + odd*f)/2, (e + odd*d)/2
//
// where m is added to an odd e before it is halved. For 0 <= x <= m < 2^bits, g is 0 after
// (9437*bits + 1)/4096 + 1 steps, as proven for this variant; 18.5*bytes + 2 are more. f is then
// +-1 if x has an inverse, and the result is d*f; it is 0 for x = 0. A step adds at most m/2 to the
// larger of |d| and |e|, so the result is a signed number with a magnitude below 2^10*m.
//
// `next` makes the number written so far the modulus, and clears the way for another. So: `next`,
// write m, `next`, write x, `start`, with a free cycle after the writes. Once `busy` has fallen,
// read the lanes in order from address 0, with a latency of two cycles.
// Two cycles of `next` leave nothing of the numbers.
`default_nettype none

module pk_mont_inverter #(
    parameter integer BYTES = 72,  // of the longest modulus: at most 72
    parameter integer LANE  = 2
) (
    input  wire              clk,
    input  wire              rst,
    input  wire              next,
    input  wire              write,
    input  wire [       6:0] write_address,  // of a byte
    input  wire [8*LANE-1:0] write_lane,
    input  wire              start,
    input  wire [       6:0] bytes,
    output reg               busy,
    input  wire [       8:0] read_address,
    output reg  [8*LANE-1:0] read_lane
);
  /* verilator tracing_off */
  localparam integer N = 8 * LANE;
  localparam integer SEGMENTS = (BYTES + 2 + LANE - 1) / LANE;  // with a sign and ten bits to grow
  localparam integer LAST = SEGMENTS - 1;

  reg next_q, write_q, ran_q, awake_q;
  reg [6:0] segment_q;
  reg [N-1:0] lane_1, lane_2;
  reg [11:0] steps_q;  // left, less one: negative after the last
  reg [LAST:0] loads_q, runs_q;
  wire [N*SEGMENTS-1:0] d;
  wire negative;
  wire steps = !steps_q[11];

  always @(posedge clk) begin
    next_q    <= next;
    write_q   <= write;
    segment_q <= write_address >> LANE - 1;
    lane_1    <= write ? write_lane : {N{1'b0}};
    lane_2    <= lane_1;
    loads_q   <= {{LAST{1'b0}}, 1'b1} << segment_q & {SEGMENTS{write_q}};
    awake_q   <= next || write_q || start || busy;

    if (start) steps_q <= {1'b0, bytes, 4'd1} + {4'd0, bytes, 1'b0} + {6'd0, bytes[6:1]};
    else if (steps) steps_q <= steps_q - 1'b1;
    runs_q <= {runs_q[LAST-1:0], steps};
    ran_q  <= runs_q[LAST];
    busy   <= start || busy && (runs_q[LAST] || !ran_q);
    if (rst || next_q) {steps_q, runs_q, busy} <= {~12'd0, {SEGMENTS + 1{1'b0}}};
  end

  pk_mont_divsteps #(.N(N), .SEGMENTS(SEGMENTS)) numbers (
      .clk(clk), .awake(awake_q), .next(next_q), .loads(loads_q), .steps(steps), .runs(runs_q),
      .lane(lane_2), .d_q(d), .negative(negative)
  );

  // Reading takes one of eight segments in each group, and then the group. Above the segments stands
  // the sign. -d is ~d + 1.
  localparam integer GROUPS = SEGMENTS / 8 + 1;
  wire [8*N*GROUPS-1:0] extended = {{8 * N * GROUPS - N * SEGMENTS{d[N*SEGMENTS-1]}}, d};
  wire [8:0] read_segment = read_address >> LANE - 1;
  reg [N*GROUPS-1:0] chosen_q;  // 0 but in one group
  reg first_q, negative_q, fill_q, carry_q;
  reg [N-1:0] lane;

  always @* begin : gather
    integer group;
    lane = {N{fill_q}};
    for (group = 0; group < GROUPS; group = group + 1) begin
      lane = lane | chosen_q[N*group+:N];
    end
  end

  genvar i;
  generate
    for (i = 0; i < GROUPS; i = i + 1) begin : g_group
      wire [4*N-1:0] lower = extended[8*N*i+:4*N], upper = extended[8*N*i+4*N+:4*N];
      (* keep *) wire [N-1:0] of_lower, of_upper;  // so that the choice is two LUTs deep
      assign of_lower = lower[N*read_segment[1:0]+:N];
      assign of_upper = upper[N*read_segment[1:0]+:N];
      always @(posedge clk) begin
        chosen_q[N*i+:N] <= read_segment[8:3] != i ? {N{1'b0}} : read_segment[2] ? of_upper : of_lower;
      end
    end
  endgenerate

  always @(posedge clk) begin
    fill_q <= read_segment[8:3] >= GROUPS[5:0] && d[N*SEGMENTS-1];
    first_q <= read_segment == 0;
    negative_q <= negative;
    {carry_q, read_lane} <=
        {1'b0, lane ^ {N{negative_q}}} + {{N{1'b0}}, first_q ? negative_q : carry_q};
  end
endmodule

`default_nettype wire
