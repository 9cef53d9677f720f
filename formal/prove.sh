#!/usr/bin/env bash
# Usage: formal/prove.sh FILE [PATTERN]
# Runs the proofs in FILE (one of formal/proofs/) whose names match PATTERN. docs/evidence.md
# describes the commands that such a file uses, `prove`, `bug` and `within`.
set -euo pipefail
shopt -s globstar

yosys=${YOSYS:-yosys}
beside=$(dirname "$(command -v "$yosys")")
pattern=${2:-*}
limit=${PROOF_SECONDS:-600} # seconds for one run of a solver

name='' bugs=0 failures=0
declare -A option

ran=build/formal/$(basename "$1" .sh).ran # the names of this run's proofs
mkdir -p build/formal
: >"$ran"

# Usage: set_parameters MODULE PARAMETER=VALUE...
set_parameters() {
  local module=$1 parameter settings=''
  shift
  for parameter in "$@"; do settings+=" -set ${parameter/=/ }"; done
  [ -z "$settings" ] || echo "chparam$settings $module"
}

# Usage: read_files RTL. A module that is abstracted keeps its ports and loses its contents.
read_files() {
  local file module
  for file in "$1${option[folder]:+/${option[folder]}}"/**/*.v; do
    module=${file##*/} module=${module%.v}
    if [[ " ${option[abstract]-} " == *[[:space:]]"$module"[[:space:]]* ]]; then
      echo "read_verilog -defer -lib $file"
    else
      echo "read_verilog -defer $file"
    fi
  done
}

# Usage: elaborate MODULE PARAMETER=VALUE... Leaves one flat module, `top`.
elaborate() {
  set_parameters "$@"
  echo "hierarchy -check -top $1
    setattr -mod -unset keep_hierarchy; setattr -unset keep_hierarchy; setattr -unset keep
    proc -norom; flatten; rename -top top"
}

# Usage: wires NAME... A selection of these wires of `top`, each of which must exist.
wires() {
  local wire
  for wire in "$@"; do echo "select -assert-any top/w:$wire"; done
  echo "select -set wires ${*/#/top/w:}"
}

# The design, with the signals in `show` as further outputs. Each signal in `cut` is an output as
# well, and its readers get the new input NAME.i in its place.
# shellcheck disable=SC2086 # The options are lists of words.
design() {
  read_files "$1"
  elaborate ${option[design]}
  [ -z "${option[show]-}" ] || { wires ${option[show]} && echo 'expose @wires'; }
  [ -z "${option[cut]-}" ] || { wires ${option[cut]} && echo 'expose @wires; opt_clean; expose -cut @wires'; }
}

# Usage: problem RTL [TOP]. The properties around their design, ready for a solver. What an abstracted
# module puts out, and what the Verilog leaves undefined, is any value in every cycle.
# shellcheck disable=SC2016,SC2086 # $assert is a type of cell.
problem() {
  if [ -n "${option[design]-}" ]; then
    design "$1"
    # Only abstracted modules are left as cells. Each Yosys has its own way to decorate their names.
    [ -z "${option[abstract]-}" ] || echo 'cutpoint top/t:*pk_*'
    echo 'rename top dut; setattr -mod -unset top'
  else
    read_files "$1"
  fi
  echo "read_verilog -defer -sv -formal $(echo formal/properties/*.sv)"
  elaborate ${2:-${option[properties]}}
  # A memory whose words are cut and left open goes before it is mapped.
  [ "${option[open]-}" != free ] || echo 'setundef -undriven -anyseq; opt_clean'
  echo 'memory_collect; memory_map; opt_clean; check -assert
    setundef -anyseq; opt -keepdc -fast; async2sync; dffunmap; opt_clean
    select -assert-any t:$assert'
}

run_yosys() { "$yosys" -q -e 'Resizing|implicitly declared' -s "$1.ys" >>"$1.log" 2>&1; }

# Each method takes the RTL's folder and the stem of its own files. It prints `proven`, `refuted`
# (there is a counterexample) or nothing.

# No path leads from an input in `from` to an output in `to`, through any number of registers; or with
# `paths=combinational`, through none.
# shellcheck disable=SC2086
by_cone() {
  local cone='%ci*'
  [ "${option[paths]-}" != combinational ] || cone='%cie*'
  {
    design "$1"
    wires ${option[from]} && echo 'select -set from @wires'
    wires ${option[to]} && echo 'select -set to @wires'
    # Bit by bit, as a word may hold both secret bits and others.
    echo "delete -output top/o:* @to %d; opt_clean; memory_collect
      techmap; opt_expr -keepdc; splitnets; opt_clean -purge
      select -assert-any @from; select -assert-any @to; tee -q -o $2.leaks select -list @to $cone @from %i"
  } >"$2.ys"
  run_yosys "$2" || return 0
  if grep . "$2.leaks" >>"$2.log"; then echo refuted; else echo proven; fi
}

# Usage: smtbmc STEM OPTION...
smtbmc() {
  timeout "$limit" "$beside/yosys-smtbmc" -s z3 --unroll --logic QF_BV --noprogress \
    -t "${option[depth]}" "${@:2}" "$1.smt2" >>"$1.log" 2>&1
}

# Z3 checks `depth` cycles from any contents of the design's registers. That is a whole proof if
# the property looks back less far, and needs no reset.
by_smt() {
  { problem "$1" && echo "write_smt2 $2.smt2"; } >"$2.ys"
  run_yosys "$2" || return 0
  if smtbmc "$2" --presat --dump-vcd "$2.vcd"; then
    echo proven
  elif grep -q 'BMC failed' "$2.log"; then
    echo refuted
  fi
}

# The same, and that any `depth` good cycles are followed by a good one.
by_induction() {
  local verdict
  verdict=$(by_smt "$@")
  if [ "$verdict" != proven ] || smtbmc "$2" -i; then echo "$verdict"; fi
}

# Usage: by_abc RTL STEM COMMANDS. A register starts with any value, unless `start` is zero.
by_abc() {
  {
    problem "$1"
    echo 'delete -output; opt_clean -purge; techmap; opt_expr -keepdc; opt_clean -purge
      setundef -undriven -anyseq; aigmap; opt_clean'
    [ "${option[start]-}" != zero ] || echo 'setundef -init -zero'
    echo "write_aiger -zinit $2.aig"
  } >"$2.ys"
  run_yosys "$2" || return 0
  timeout "$limit" "$beside/yosys-abc" -c "read $2.aig; fold; strash; orpos; scleanup; $3" \
    >>"$2.log" 2>&1 || return 0
  if grep -qE 'Property proved|miter is proved unreachable|^UNSATISFIABLE' "$2.log"; then
    echo proven
  elif grep -qE 'was asserted in frame|^SATISFIABLE' "$2.log"; then
    echo refuted
  fi
}

# ABC finds an inductive invariant by itself.
by_pdr() {
  local solver=pdr
  [ -z "${option[within]-}" ] || solver="bmc3 -F ${option[within]}"
  by_abc "$1" "$2" "lcorr; dc2; $solver"
}

# ABC computes the set of all reachable states.
by_reach() { by_abc "$1" "$2" 'dc2; reach -B 10000000 -F 1000000'; }

# As by_smt, with decision diagrams, which suit a multiplier of 16 to 26 input bits better.
by_bdd() { by_abc "$1" "$2" "frames -F ${option[depth]} -i; orpos; collapse; muxes; strash; dsat"; }

# The program `command` reads the RTL's `file`, and exits with 0, or with 1 after a counterexample.
by_search() {
  local status=0
  "${option[command]}" "$1/${option[file]}" >>"$2.log" 2>&1 || status=$?
  case $status in 0) echo proven ;; 1) echo refuted ;; esac
}

# Usage: by_run RTL STEM ASSERTION PARAMETER=VALUE... Only for a bug that lies too deep for the solver.
# The module `run` gives the properties their inputs for `cycles` cycles, and that assertion must fail.
# Whatever else is free is 0, as an unknown value would fail an assertion too.
# shellcheck disable=SC2016 # These are types of cell.
by_run() {
  {
    problem "$1" "${option[run]} ${*:4}"
    echo "select -assert-count 1 c:*.$3; chformal -remove c:* c:*.$3 %d"
    echo 'delete t:$anyseq; setundef -undriven -zero; chtype -map $shiftx $shift'
    echo "logger -werror Assert.*failed; sim -q -clock clk -zinit -n ${option[cycles]}"
  } >"$2.ys"
  if ! run_yosys "$2" && grep -qE "Assert(ion)? .*\.$3 .*failed" "$2.log"; then echo refuted; fi
}

# Usage: expect VERDICT RTL STEM TEXT [ASSERTION PARAMETER=VALUE...]
expect() {
  local start=$SECONDS method=${option[method]} verdict
  [ $# = 4 ] || method=run
  : >"$3.log"
  verdict=$("by_$method" "$2" "$3" "${@:5}")
  if [ "$verdict" = "$1" ]; then
    printf '  %-8s %s (%d s)\n' "$1" "$4" $((SECONDS - start))
  else
    fail "$4 is ${verdict:-undecided}; see $3.log"
    tail -n 5 "$3.log" | sed 's/^/    | /'
  fi
}

fail() {
  echo "  FAILED   $1"
  failures=$((failures + 1))
}

finish_proof() {
  [ -z "$name" ] || [ "$bugs" -gt 0 ] || fail "$name has no planted bug"
  name=''
}

# Usage: prove NAME OPTION=VALUE...
prove() {
  finish_proof
  # shellcheck disable=SC2053 # It is a pattern.
  [[ $1 == $pattern ]] || return 0
  name=$1 bugs=0 option=()
  echo "$name" >>"$ran"
  shift
  local setting
  for setting in "$@"; do option[${setting%%=*}]=${setting#*=}; done
  rm -rf "build/formal/$name"
  mkdir -p "build/formal/$name"
  expect proven rtl "build/formal/$name/proof" "$name, by ${option[method]}"
}

# Usage: within CYCLES. The further bugs of a proof by pdr show in so many, where a bounded search is quicker.
within() { option[within]=$1; }

# Usage: bug WHAT MODULE OLD NEW [ASSERTION PARAMETER=VALUE...]
# Repeats the last proof on a copy of rtl/ with OLD replaced; or with an assertion, see by_run.
bug() {
  [ -n "$name" ] || return 0
  bugs=$((bugs + 1))
  local copy=build/formal/$name/bug$bugs file text
  cp -r rtl "$copy"
  file=$(find "$copy" -name "$2.v")
  if [ -z "$file" ] || [ "$(grep -cF -- "$3" "$file")" != 1 ]; then
    fail "$name: $2 does not have exactly one line with \`$3\`"
    return
  fi
  text=$(<"$file")
  echo "${text/"$3"/"$4"}" >"$file"
  expect refuted "$copy" "$copy" "  if $1" "${@:5}"
  rm -r "$copy"
}

# shellcheck source=/dev/null
source "$1"
finish_proof
[ "$failures" = 0 ]
