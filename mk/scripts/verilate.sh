#!/usr/bin/env bash
# Usage: mk/scripts/verilate.sh NAME DIR VERILATOR_ARGUMENT...
# Verilates one model. Writes DIR/NAME.cpp, a single unit that holds the model and its list of
# pins, and DIR/NAME.d, which names the Verilog files that it was made from. With PKCORE_SETTLER
# set, the model can also settle its logic after its registers were changed from outside.
set -euo pipefail

name=$1
out=$2/$1
shift 2

rm -rf "$out"
# Warnings are the business of `make lint`: a newer Verilator's must not stop a user's build.
"${VERILATOR:-verilator}" --cc --prefix "V$name" --Mdir "$out" -O3 --trace --trace-depth 3 \
  --x-initial unique --x-assign unique --output-split 0 -Wno-fatal -Wno-lint -Wno-style "$@" \
  >"$out.log" 2>&1 || {
  cat "$out.log" >&2
  exit 1
}

sources=$(tr ' ' '\n' <"$out/V${name}__ver.d" | grep -E '\.(v|vlt)$' | sort -u | tr '\n' ' ')
printf '%s: %s\n%s:\n' "$out.cpp" "$sources" "$sources" >"$out.d"

{
  echo '#include "sim/model/verilated_rtl.h"'
  for unit in "$out"/*.cpp; do echo "#include \"$unit\""; done
  echo "static const sim::RegisterRtl<V$name> registration{\"$name\", [](V$name& top) {"
  echo '  return std::vector<sim::Port>{'
  sed -nE 's/^ *VL_(IN|OUT)[0-9W]*\(&([A-Za-z0-9_]+),([0-9]+),([0-9]+).*/    sim::port("\2", top.\2, \3 - \4 + 1),/p' \
    "$out/V$name.h"
  echo '  };'
  # Verilator's own way, public_flat_rw, would run all logic again in every call of eval().
  [ -z "${PKCORE_SETTLER-}" ] || echo "}, [](V$name& top) { V${name}___024root___eval_settle(top.rootp);"
  echo '}};'
} >"$out.cpp"
