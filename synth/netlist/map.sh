#!/usr/bin/env bash
# Usage: synth/netlist/map.sh OUT 'flat|hier [block-ram]' TOP 'PARAMETER=VALUE ...' FILE...
# Maps TOP to Xilinx 7-series cells as `make synth` does, and writes OUT.v: the netlist with Yosys's
# models of those cells flattened into it, which any simulator can run. OUT.dsps counts the DSPs.
set -euo pipefail

out=$1
style=$2
top=$3
parameters=''
for parameter in $4; do parameters+=" -set ${parameter/=/ }"; done
shift 4

synth="synth_xilinx -family xc7 -abc9 -nowidelut -noiopad -noclkbuf -top $top"
[[ $style != flat* ]] || synth+=' -flatten'

# Yosys has no working model of block RAM. For a design with some, the two steps that map memories
# are left out.
[[ $style != *block-ram ]] || synth="$synth -run :map_memory; opt -fast -full; $synth -run fine:"

"${YOSYS:-yosys}" -p "
  read_verilog -defer $*
  chparam $parameters $top
  hierarchy -top $top
  rename -top $top
  $synth
  setattr -mod -unset keep_hierarchy
  setattr -unset keep_hierarchy
  flatten
  delete =* $top %d
  select -assert-none t:RAMB*
  tee -o $out.dsps select -count t:DSP48E1
  techmap -map synth/netlist/luts.v
  splitnets
  read_verilog -defer +/xilinx/cells_sim.v
  hierarchy -top $top
  proc
  flatten -wb
  opt_expr -mux_bool
  opt_clean -purge
  write_verilog -noattr $out.body.v
" >"$out.log" 2>&1 || {
  tail "$out.log" >&2
  exit 1
}

echo '/* verilator tracing_off */' | cat - "$out.body.v" >"$out.v"
rm "$out.body.v"
