#!/usr/bin/env bash
# Usage: mk/scripts/registers.sh TOP VERILOG_FILE...
# Prints a Verilator configuration that makes every register and memory below TOP readable by name,
# and the addresses of the block RAMs. Yosys tells the registers from the wires.
set -euo pipefail

top=$1
shift
list=$(mktemp)
trap 'rm -f "$list"' EXIT

# shellcheck disable=SC2016 # $dff is a type of cell.
"${YOSYS:-yosys}" -q -p "read_verilog -defer $*; chparam -set LADDER \"lean\" -set KOBLITZ \"none\" $top" \
  -p "hierarchy -top $top; proc; opt_clean" \
  -p 'select -set state t:$dff %co:+[Q] w:* %i m:* *_ram*/w:*_address' \
  -p "tee -q -o $list select -list @state" >&2

echo '`verilator_config'
sed -nE 's|^.*\b(pk_[a-z0-9_]+)[^/]*/([^$]*\.)?([a-z_][a-z0-9_]*)(\[[0-9]+\])?$|public_flat_rd -module "\1" -var "\3"|p' \
  "$list" | sort -u
