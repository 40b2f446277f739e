set logscale y
set format y "10^{%T}"
set xlabel "sweep"
set ylabel "rms update"
plot "1.csv" skip 1 with lines title "ω = 1", \
     "1.85.csv" skip 1 with lines title "ω = 1.85", \
     "best.csv" skip 1 with lines title "the best, 1.952", \
     "1.99.csv" skip 1 with lines title "ω = 1.99"
