# One panel of bars for each coordinate system, and one for the best pair beside OpenSSL.
# synth/bench/studies/study.sh sets `data` and `heading`. A line of the data is a curve, then the times in
# microseconds of the fifteen pairs, of the best of them, and of OpenSSL.

# All panels but the first share the scale of the slowest bar among them.
top = 0
do for [i = 5:18] {
  stats data using i nooutput
  top = STATS_max > top ? STATS_max : top
}

set encoding utf8
set terminal svg size 1080,640 dynamic font "sans-serif,12" background "white"
set style data histograms
set style histogram clustered gap 1
set style fill solid noborder
set border 3
set tics nomirror
set xtics scale 0
set grid ytics linetype 1 linecolor "#d0d0d0"
set key top left reverse Left samplen 1
set xrange [-0.6:4.6]
set ylabel "µs for one k·P"

array systems[5] = ["Affine (on its own scale)", "Projective", "Jacobian", "Chudnovsky", "Modified Jacobian"]
set multiplot layout 2,3 title heading font ",15"
do for [i = 1:5] {
  set title systems[i]
  if (i == 1) { set yrange [0:*] } else { set yrange [0:1.05 * top] }
  plot data using 3 * i - 1:xtic(1) title "binary" linecolor "#0072b2", \
       data using 3 * i title "NAF" linecolor "#e69f00", \
       data using 3 * i + 1 title "window" linecolor "#009e73"
}
set title "The best pair and OpenSSL"
plot data using 17:xtic(1) title "best pair" linecolor "#009e73", \
     data using 18 title "OpenSSL" linecolor "#707070"
unset multiplot
