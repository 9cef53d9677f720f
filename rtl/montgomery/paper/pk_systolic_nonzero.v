// Whether any bit of a word is set. Combinational.
`default_nettype none

// Mapped by itself, it is a tree. Amid slower logic, synthesis makes it a chain.
(* keep_hierarchy = "yes" *)
module pk_systolic_nonzero #(
    parameter integer WIDTH = 16
) (
    input  wire [WIDTH-1:0] word,
    output wire             any
);
  assign any = |word;
endmodule

`default_nettype wire
