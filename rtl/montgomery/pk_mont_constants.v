// The constants of RFC 7748's Curve25519 and RFC 8032's edwards25519, with those of Montgomery's
// method for this array's R. Each has 64 bytes, the least significant first. They are read as slots
// are, and ucode/montgomery/memory.uc gives their numbers the same names. Latency: two cycles.
`default_nettype none

module pk_mont_constants #(
    parameter integer R_BITS = 272,  // for numbers of 32 bytes: from 264 to 512
    parameter integer LANE   = 2
) (
    input  wire              clk,
    input  wire [       3:0] which,
    /* verilator lint_off UNUSEDSIGNAL */  // the lowest bit, if a lane has two bytes
    input  wire [       5:0] address,  // of a byte
    /* verilator lint_on UNUSEDSIGNAL */
    output reg  [8*LANE-1:0] lane
);
  /* verilator tracing_off */
  localparam [511:0] ONE = 1;

  // -1/m modulo R: the bits that, times m, make every bit of the product 1.
  function [511:0] inverse(input [511:0] m);
    reg [511:0] product;
    integer i;
    begin
      inverse = 0;
      product = 0;
      for (i = 0; i < R_BITS; i = i + 1) begin
        inverse[i] = !product[i];
        if (!product[i]) product = product + (m << i);
      end
    end
  endfunction

  // R^2 modulo m.
  function [511:0] r_squared(input [511:0] m);
    integer i;
    begin
      r_squared = ONE;
      for (i = 0; i < R_BITS; i = i + 1) begin
        r_squared = r_squared << 2;
        if (r_squared >= m << 1) r_squared = r_squared - (m << 1);
        if (r_squared >= m) r_squared = r_squared - m;
      end
    end
  endfunction

  localparam [511:0]
      FIELD    = (ONE << 255) - 19,
      SUBGROUP = (ONE << 252) + 512'h14def9de_a2f79cd6_5812631a_5cf5d3ed,
      D        = 512'h52036cee_2b6ffe73_8cc74079_7779e898_00700a4d_4141d8ab_75eb4dca_135978a3,
      ROOT     = 512'h2b832480_4fc1df0b_2b4d0099_3dfbd7a7_2f431806_ad2fe478_c4ee1b27_4a0ea0b0,  // of -1
      BASE_X   = 512'h216936d3_cd6e53fe_c0a4e231_fdd6dc5c_692cc760_9525a7b2_c9562d60_8f25d51a,
      BASE_Y   = 512'h66666666_66666666_66666666_66666666_66666666_66666666_66666666_66666658,
      A24      = 121665,
      SIGN_BIT = ONE << 255,
      HALF_R   = ONE << R_BITS - 1;
  localparam [16*512-1:0] TABLE = {
    {3{512'd0}}, HALF_R, SIGN_BIT, A24, BASE_Y, BASE_X, ROOT, D,
    r_squared(SUBGROUP), inverse(SUBGROUP), SUBGROUP, r_squared(FIELD), inverse(FIELD), FIELD
  };

  (* rom_style = "block" *) reg [8*LANE-1:0] lanes[0:1024/LANE-1];
  reg [8*LANE-1:0] lane_q;
  integer at;
  initial for (at = 0; at < 1024 / LANE; at = at + 1) lanes[at] = TABLE[8*LANE*at+:8*LANE];

  always @(posedge clk) begin
    lane_q <= lanes[{which, address[5:LANE-1]}];
    lane   <= lane_q;
  end
endmodule

`default_nettype wire
