# The plot of docs/studies/koblitz-recoding.md, from the output of `recoding_study data` in the
# file `data`.
set encoding utf8
set terminal svg size 960,720 dynamic font "sans-serif,12" noenhanced background "white"
set border 3
set tics nomirror
set grid linetype 1 linecolor "#d0d0d0"
set key outside right top reverse Left samplen 1.5 font ",10"
array colours[6] = ["#707070", "#e69f00", "#d55e00", "#009e73", "#0072b2", "#cc79a7"]
do for [i = 1:6] { set style line i linecolor rgb colours[i] linewidth 1.5 pointtype 2 * i + 1 pointsize 0.6 }

tjsf_terms = 81.5
tjsf_products = 8 * (tjsf_terms - 1) + 13 + 11
curves = 'for [i = 1:6] data index i - 1 using x:y with linespoints linestyle i title "w=".(i + 2), \
  tjsf with lines dashtype 2 linecolor "black" title "τJSF"'

set multiplot layout 2,2
set title "Terms in 163 columns"
set xlabel "Largest b"
set ylabel "Terms"
x = 2; y = 3; tjsf = tjsf_terms
plot @curves

set ylabel "Field products"
set yrange [500:1000]
tjsf = tjsf_products
set title "Horner's rule, conjugate of τ (4 points)"
y = 4
plot @curves
set title "Horner's rule, τR − R (4 points)"
y = 5
plot @curves

set title "Every multiple stored"
set xlabel "Stored points, 4(b + 1)"
set xtics 4
set xrange [4:36]
x = 6; y = 7
plot @curves
unset multiplot
