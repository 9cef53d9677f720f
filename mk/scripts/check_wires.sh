#!/usr/bin/env bash
# Usage: mk/scripts/check_wires.sh YOSYS
# Measures the RTL of release 09f7f00, and compares each `wired_ps` with the figure that another
# implementation of the same estimate gave for it with Yosys 0.69. Needs the git history.
set -euo pipefail

out=build/check-wires
mkdir -p $out
git archive 09f7f00 rtl | tar -x -C $out

failures=0
while read -r name expected top mapping parameters; do
  arguments=()
  for parameter in $parameters; do arguments+=(-P "$parameter"); done
  build/pksynth measure $out/rtl --quiet --name "$name" --out $out --yosys "$1" --top "$top" \
    --mapping "$mapping" "${arguments[@]}" </dev/null
  measured=$(sed -nE 's/^ *"wired_ps": ([0-9]+),?$/\1/p' "$out/$name.json")
  verdict=ok
  if ((100 * measured < 95 * expected || 100 * measured > 105 * expected)); then
    verdict=FAILED
    failures=$((failures + 1))
  fi
  printf '  %-6s %s: %d ps, against %d\n' $verdict "$name" "$measured" "$expected"
done <<'EOF'
montgomery-fast-2048 8100 pk_montgomery flat DSPS=120
montgomery-lean-2048 7954 pk_montgomery flat DSPS=18
ladder-fast-163 14294 pk_ladder flat M=163 PROFILE="fast"
ladder-lean-163 9040 pk_ladder flat M=163 PROFILE="lean"
ladder-paper-163 16835 pk_ladder flat M=163 PROFILE="paper"
koblitz-fast-163 8051 pk_koblitz flat M=163
koblitz-fast-wtnaf-163 8672 pk_koblitz flat M=163 RECODING="wtnaf"
arty-a7 12636 pk_arty_a7 hier
EOF
((failures == 0))
