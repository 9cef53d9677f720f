#!/usr/bin/env tclsh
# Stands in for the `vivado` program. It runs the script, prints each Vivado command, and refuses
# options that Vivado's Tcl Command Reference Guide (UG835) does not list, files that are missing,
# and ports and registers that the top module lacks.
#
# STUB_SETUP and STUB_HOLD are the slacks; with STUB_NO_PINS, synthesis renames every register.

namespace eval stub {
  variable sources {}
  variable constraints {}
  variable top_code {}
  variable clocks {}
}

proc stub::env {name default} {
  expr {[info exists ::env($name)] ? $::env($name) : $default}
}

proc stub::text {path} {
  set file [open $path]
  try {read $file} finally {close $file}
}

proc stub::write {path text} {
  set file [open $path w]
  try {puts $file $text} finally {close $file}
}

# Defines a command. An option that ends in = takes a value; `body` sees `given` and `words`.
proc stub::command {name options word_counts {body {}}} {
  proc ::$name args "
    lassign \[stub::parse [list $name $options $word_counts] \$args\] given words
    namespace upvar ::stub sources sources constraints constraints top_code top_code clocks clocks
    $body"
}

proc stub::parse {name options word_counts arguments} {
  if {![string match get_* $name]} {puts "$name [join $arguments]"}
  set given {}
  set words {}
  while {[llength $arguments] > 0} {
    set arguments [lassign $arguments word]
    if {"$word=" in $options && [llength $arguments] > 0} {
      set arguments [lassign $arguments value]
      dict set given $word $value
    } elseif {$word in $options} {
      dict set given $word 1
    } elseif {[string match -* $word]} {
      error "$name has no option $word"
    } else {
      lappend words $word
    }
  }
  if {[llength $words] ni $word_counts} {error "$name cannot take: $words"}
  list $given $words
}

foreach name {
  opt_design place_design phys_opt_design route_design current_design
  open_hw_manager connect_hw_server open_hw_target close_hw_target
} {
  stub::command $name {} 0 {return design}
}
stub::command read_verilog {} 1 {
  foreach path [lindex $words 0] {dict set sources [file tail $path] [stub::text $path]}
}
stub::command read_xdc -mode= 1 {lappend constraints {*}[lindex $words 0]}
stub::command synth_design {-top= -part= -mode= -generic=} 0 {
  set top_code [dict get $sources [dict get $given -top].v]
  # A constraints file may use these commands and no others of Vivado's.
  set xdc [interp create -safe]
  foreach name {
    set_property create_clock create_generated_clock set_false_path get_ports get_pins current_design
  } {
    interp alias $xdc $name {} $name
  }
  foreach path $constraints {$xdc eval [stub::text $path]}
}

stub::command get_ports {} 1 {
  foreach port [lindex $words 0] {
    regsub {\[.*} $port {} name
    if {![regexp -line "^ *(input|output) \[^/\]*\\m$name\\M" $top_code]} {error "no port $port"}
  }
  lindex $words 0
}
stub::command get_pins {} 1 {
  regexp {^(\w+)_reg/Q$} [lindex $words 0] -> name
  if {[stub::env STUB_NO_PINS 0] || ![regexp -line "^  reg $name;" $top_code]} return
  lindex $words 0
}
stub::command set_property {} 3
stub::command set_false_path {-from= -to=} 0
stub::command create_clock {-name= -period=} 1 {
  dict set clocks [dict get $given -name] [dict get $given -period]
}
stub::command create_generated_clock {-name= -source= -divide_by=} 1 {
  if {[lindex $words 0] eq {}} return
  set period [expr {[dict get $clocks [dict get $given -source]] * [dict get $given -divide_by]}]
  dict set clocks [dict get $given -name] $period
}
stub::command get_clocks -quiet 1 {dict keys $clocks [lindex $words 0]}
stub::command get_timing_paths {-setup -hold -from=} 0 {
  expr {[dict exists $given -hold] ? "HOLD" : "SETUP"}
}
stub::command get_property {} 2 {
  lassign $words property object
  switch $property {
    PERIOD {dict get $clocks $object}
    SLACK {stub::env STUB_$object 1.5}
    default {error "no property $property"}
  }
}

stub::command write_checkpoint -force 1
stub::command write_bitstream -force 1 {stub::write [lindex $words 0] stub}
stub::command report_timing_summary -file= 0
stub::command report_utilization {-file= -hierarchical} 0 {
  stub::write [dict get $given -file] {
| Slice LUTs                 |  11 |     0 |          0 |     63400 |  0.02 |
| Slice Registers            |  22 |     0 |          0 |    126800 |  0.02 |
| Block RAM Tile    | 3.5 |     0 |          0 |       135 |  2.59 |
| DSPs           |   4 |     0 |          0 |       240 |  1.67 |}
}

stub::command get_hw_devices -quiet {0 1} {return xc7a100t_0}
stub::command current_hw_device {} {0 1} {return xc7a100t_0}
stub::command program_hw_devices {} 1

set split [lsearch [list {*}$argv -tclargs] -tclargs]
lassign [stub::parse vivado {-mode= -log= -source=} 0 [lrange $argv 0 $split-1]] given
set argv [lrange $argv $split+1 end]
set argc [llength $argv]
source [dict get $given -source]
