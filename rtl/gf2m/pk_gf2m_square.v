// a^(2^COUNT) in GF(2^M): COUNT squarings. Combinational.
`default_nettype none

module pk_gf2m_square #(
    parameter integer M     = 163,
    parameter integer COUNT = 1
) (
    input  wire [M-1:0] a,
    output wire [M-1:0] power
);
  localparam integer FOURS = COUNT / 4;

  genvar i;
  generate
    for (i = 0; i <= FOURS; i = i + 1) begin : g_four
      wire [M-1:0] value;
      if (i == 0) begin : g_input
        assign value = a;
      end else begin : g_power
        pk_gf2m_sixteenth_power #(.M(M)) squarings (.a(g_four[i-1].value), .power(value));
      end
    end

    if (COUNT % 4 == 0) begin : g_no_more
      assign power = g_four[FOURS].value;
    end else begin : g_rest
      pk_gf2m_reduce #(.M(M), .SQUARINGS(COUNT % 4)) squarings (.in(g_four[FOURS].value), .out(power));
    end
  endgenerate
endmodule

`default_nettype wire
