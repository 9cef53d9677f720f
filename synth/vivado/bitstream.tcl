# Builds the Arty A7-100T's bitstream, OUT/arty_a7.bit. Not yet run in Vivado.
#
#   vivado -mode batch -source bitstream.tcl -tclargs "CLOCK_DIVIDE=3" "BAUD=115200" "PRIME=1" "OUT=DIR"
#
# Each argument may be left out; OUT is then arty-a7, or with PRIME=1 arty-a7-prime.
# A design that misses timing gives reports and no bitstream.

source [file join [file dirname [info script]] common.tcl]

set parameters [settings $argv]
set prime [expr {[dict exists $parameters PRIME] && [dict get $parameters PRIME] != 0}]
set out [file normalize [take parameters OUT [expr {$prime ? {arty-a7-prime} : {arty-a7}}]]]
set options [generics $rtl/board/pk_arty_a7.v $parameters]
set constraints [read_text $rtl/board/arty_a7.xdc]
set clock clk

set divisor [take parameters CLOCK_DIVIDE {}]
if {![regexp {^([1-9][0-9]*)?$} $divisor]} {error "CLOCK_DIVIDE is a whole number from 1 up"}
if {$divisor ni {{} 1}} {
  regsub {#(create_generated_clock [^\n]*-divide_by) \d+} $constraints "\\1 $divisor" constraints
  set clock core_clk
}

file mkdir $out
file delete $out/arty_a7.bit
write_text $out/arty_a7.xdc $constraints

foreach name [read_text $rtl/board.f] {read_verilog [list $rtl/$name]}
read_xdc [list $out/arty_a7.xdc]
synth_design -top pk_arty_a7 -part xc7a100tcsg324-1 {*}$options

if {![implement $out $clock]} {
  error "timing is not met: see $out/timing.rpt, and try a larger CLOCK_DIVIDE"
}
write_bitstream -force $out/arty_a7.bit
puts "pkcore: wrote $out/arty_a7.bit"
