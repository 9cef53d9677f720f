# The plot of docs/campaigns.md, from the blocks that build/leakage has written.
data = "build/leakage.dat"
stats data using 1 nooutput
rows = (STATS_blocks - 1) / 2

set encoding utf8
set terminal svg size 960,(170 * rows) dynamic font "sans-serif,11" noenhanced background "white"
set border 3
set tics nomirror
set logscale y
set yrange [1:1000]
set ylabel "|t|"
set key at graph 1,1.2 top right samplen 0
set tmargin 2

set multiplot layout rows,2
do for [i = 0:2 * rows - 1] {
  if (i >= 2 * rows - 2) { set xlabel "Cycles, in thousands" }
  plot data index i using ($1 / 1000):2:($3 > 0 ? 0xd55e00 : 0x707070) with impulses linewidth 1.3 linecolor rgb variable \
    title columnheader(2), 4.5 with lines dashtype 2 linecolor "black" notitle
}
unset multiplot
