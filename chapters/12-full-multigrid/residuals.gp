set logscale y
set format y "10^{%T}"
set xlabel "iteration"
set ylabel "relative residual"
set style data linespoints
plot "v-cycle.csv" skip 1 pointtype 7 pointsize 0.6 title "chapter 11's V(1, 1)", \
     "w-cycle.csv" skip 1 pointtype 6 pointsize 1.1 title "w-cycle", \
     "f-cycle.csv" skip 1 pointtype 7 pointsize 0.6 title "f-cycle", \
     "fmg.csv" skip 1 pointtype 7 pointsize 0.6 title "fmg"
