# What the Vivado scripts share. Not yet run in Vivado.

set rtl [file normalize [file join [file dirname [info script]] .. .. rtl]]

proc read_text {path} {
  set file [open $path]
  set text [read $file]
  close $file
  return $text
}

proc write_text {path text} {
  set file [open $path w]
  puts $file $text
  close $file
}

# The NAME=VALUE words of the command line, as a dictionary.
proc settings {words} {
  set result {}
  foreach word $words {
    if {![regexp {^(\w+)="?([^"]+)"?$} $word -> name value]} {
      error "an argument is NAME=VALUE, not '$word'"
    }
    dict set result $name $value
  }
  return $result
}

# Removes a setting from the dictionary that the caller names, and returns its value.
proc take {settings_name name default} {
  upvar $settings_name settings
  if {![dict exists $settings $name]} {return $default}
  set value [dict get $settings $name]
  dict unset settings $name
  return $value
}

# synth_design's options for these parameters. A value that starts with a letter is a string, and
# goes as the number that its bytes make: in quotes, it could keep them.
# Vivado would only warn of a parameter that the module lacks.
proc generics {top_file parameters} {
  set code [read_text $top_file]
  set options {}
  dict for {name value} $parameters {
    if {![regexp -line "^\\s*parameter\\M\[^=\]*\\m$name\\s*=" $code]} {
      error "[file tail $top_file] has no parameter $name"
    }
    if {[string is alpha [string index $value 0]]} {
      binary scan $value H* digits
      set value "[expr {8 * [string length $value]}]'h$digits"
    }
    lappend options -generic $name=$value
  }
  return $options
}

# Places and routes, writes the reports, and prints the area and the slack of paths from `clock`.
# Returns whether every path meets timing.
proc implement {out clock} {
  if {[llength [get_clocks -quiet $clock]] == 0} {
    error "the clock $clock is not defined, so the design would not be timed"
  }
  opt_design
  place_design
  phys_opt_design
  route_design
  write_checkpoint -force $out/routed.dcp
  report_timing_summary -file $out/timing.rpt
  report_utilization -file $out/utilization.rpt
  report_utilization -hierarchical -file $out/hierarchy.rpt

  set path [get_timing_paths -setup -from [get_clocks $clock]]
  if {[llength $path] == 0} {error "no path starts at $clock, so the design is not timed"}

  set report [read_text $out/utilization.rpt]
  foreach {resource row} {
    luts {(?:Slice|CLB) LUTs} ffs {(?:Slice|CLB) Registers} dsps DSPs brams {Block RAM Tile}
  } {
    if {![regexp -line "^\\| $row\\*? +\\| +(\[0-9.\]+) " $report -> used]} {
      set used "see $out/utilization.rpt"
    }
    puts "pkcore: $resource $used"
  }
  puts "pkcore: period [get_property PERIOD [get_clocks $clock]] ns"
  puts "pkcore: slack [get_property SLACK $path] ns"

  set setup [get_property SLACK [get_timing_paths -setup]]
  set hold [get_property SLACK [get_timing_paths -hold]]
  return [expr {$setup >= 0 && $hold >= 0}]
}
