// Prepares x + y + z for a carry chain, from x, y XOR z, and z. The sum is that of `odd` and
// `odd` XOR `propagates`. It is mapped by itself, so that it is one level of LUTs.
`default_nettype none

(* keep_hierarchy = "yes" *)
module pk_sha2_carry_save #(
    parameter integer WORD = 32
) (
    input  wire [WORD-1:0] x, y_xor_z, z,
    output wire [WORD-1:0] odd, propagates
);
  /* verilator tracing_off */
  assign odd = x ^ y_xor_z;
  assign propagates = odd ^ (y_xor_z & x | ~y_xor_z & z) << 1;
endmodule

`default_nettype wire
