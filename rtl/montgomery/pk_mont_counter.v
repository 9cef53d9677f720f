// pk_mont_add6 as exactly one level of LUTs. Left to itself in a flat design, Yosys spends a path's
// slack on smaller LUTs, and makes a tree of adders twice as deep. So this is mapped by itself, and
// since it then cannot see which inputs are constant, its parameters say so. Nor can it see which
// are late: Yosys gives a the LUT's fastest input, and f the slowest.
`default_nettype none

(* keep_hierarchy = "yes" *)
module pk_mont_counter #(
    parameter integer           WIDTH   = 8,
    parameter     [6*WIDTH-1:0] LIVE    = {6 * WIDTH{1'b1}},  // the bits of {a, ..., f} that can be 1
    parameter     [6*WIDTH-1:0] FLIPPED = 0                   // those to invert first, live or not
) (
    input  wire [WIDTH-1:0] a, b, c, d, e, f,
    output wire [WIDTH-1:0] x, y, z
);
  /* verilator tracing_off */
  pk_mont_add6 #(WIDTH) add (
      a & LIVE[5*WIDTH+:WIDTH] ^ FLIPPED[5*WIDTH+:WIDTH],
      b & LIVE[4*WIDTH+:WIDTH] ^ FLIPPED[4*WIDTH+:WIDTH],
      c & LIVE[3*WIDTH+:WIDTH] ^ FLIPPED[3*WIDTH+:WIDTH],
      d & LIVE[2*WIDTH+:WIDTH] ^ FLIPPED[2*WIDTH+:WIDTH],
      e & LIVE[WIDTH+:WIDTH] ^ FLIPPED[WIDTH+:WIDTH],
      f & LIVE[0+:WIDTH] ^ FLIPPED[0+:WIDTH], x, y, z
  );
endmodule

`default_nettype wire
