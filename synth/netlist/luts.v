// For synth/netlist/map.sh: each LUT as a look-up in its INIT. Yosys's own models take a multiplexer for
// each input, which makes a netlist several times slower to compile.
(* techmap_celltype = "LUT1 LUT2 LUT3 LUT4 LUT5 LUT6" *)
module look_up (
    input  I0, I1, I2, I3, I4, I5,
    output O
);
  parameter _TECHMAP_CELLTYPE_ = "";
  parameter INIT = 0;
  localparam integer N = _TECHMAP_CELLTYPE_[7:0] - "0";

  wire [5:0] inputs = {I5, I4, I3, I2, I1, I0};
  \$lut #(.WIDTH(N), .LUT(INIT[(1<<N)-1:0])) _TECHMAP_REPLACE_ (.A(inputs[N-1:0]), .Y(O));
endmodule
