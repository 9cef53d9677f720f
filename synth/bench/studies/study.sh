#!/usr/bin/env bash
# Usage: synth/bench/studies/study.sh
# Turns the outputs of `pksim study` in docs/studies/coordinates/ into the plots beside them,
# and into the tables between the markers of docs/studies/coordinates.md.
set -euo pipefail
cd "$(dirname "$0")/../../.."
export LC_ALL=C.UTF-8
work=build/study
mkdir -p $work

cp docs/studies/coordinates.md $work/study.md
for formulas in tuned paper; do
  awk -v data="$work/$formulas.dat" -f synth/bench/studies/study.awk "docs/studies/coordinates/$formulas.txt" >$work/table.md
  gnuplot -e "data = '$work/$formulas.dat'; heading = 'pksim study --formulas $formulas'" \
    synth/bench/studies/study.gp >"$work/$formulas.svg"
  sed -e "/^<!-- $formulas -->/,/^<!-- end -->/{/^<!--/!d;}" \
    -e "/^<!-- $formulas -->/r $work/table.md" $work/study.md >$work/next.md
  mv $work/next.md $work/study.md
done
mv $work/tuned.svg $work/paper.svg docs/studies/coordinates/
mv $work/study.md docs/studies/coordinates.md
