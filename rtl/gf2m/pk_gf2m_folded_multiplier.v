// A multiplier for GF(2^M) of a third of the full one's size: the top round of pk_gf2_toeplitz takes
// three cycles on one matrix of half the size.
//
// Hold a and b for three cycles, in which `pass` is 0, 1 and 2. The product is there for one cycle,
// two cycles after the last pass. The next product's first pass may follow that pass at once.
`default_nettype none

module pk_gf2m_folded_multiplier #(
    parameter integer M      = 571,             // odd
    parameter integer LEVELS = M > 340 ? 3 : 1  // rounds within the half; 0 counts as 1
) (
    input  wire         clk,
    input  wire [  1:0] pass,
    input  wire [M-1:0] a,
    input  wire [M-1:0] b,
    output wire [M-1:0] product
);
  /* verilator tracing_off */
  localparam integer H = (M + 1) / 2;

  wire [2*M-2:0] diagonals;
  pk_gf2m_linear #(.M(M), .MAP("expand")) expansion (.in(b), .out(diagonals));

  wire [4*H-2:0] t = {1'b0, diagonals, 1'b0};
  wire [H-1:0] a0 = a[H-1:0], a1 = {1'b0, a[M-1:H]};
  wire low = pass[0], high = pass[1];  // with neither, the pass is the middle one

  reg [H-1:0] v_q;
  reg [2*H-2:0] t_q;
  reg [2:1] middle_q;  // so many cycles ago

  always @(posedge clk) begin
    v_q <= low ? a1 : high ? a0 : a0 ^ a1;
    t_q <= t[H+:2*H-1] ^ (t[0+:2*H-1] & {2 * H - 1{low}}) ^ (t[2*H+:2*H-1] & {2 * H - 1{high}});
    middle_q <= {middle_q[1], !low && !high};
  end

  wire [H-1:0] first, second;
  pk_gf2_toeplitz #(.BITS(H), .LEVELS(LEVELS > 0 ? LEVELS : 1), .LATENCY(1)) toeplitz (
      .clk(clk), .v(v_q), .diagonals(t_q), .first(first), .second(second)
  );

  reg [H-1:0] shared_q, lower_q;
  wire [H-1:0] half = first ^ second ^ shared_q;

  always @(posedge clk) begin
    if (middle_q[2]) shared_q <= first ^ second;
    lower_q <= half;
  end

  pk_gf2m_linear #(.M(M), .MAP("column")) result (.in({half[H-2:0], lower_q}), .out(product));
endmodule

`default_nettype wire
