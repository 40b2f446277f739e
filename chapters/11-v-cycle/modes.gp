set logscale y
set format y "10^{%T}"
set yrange [1e-12:1e5]
set xlabel "sweep"
set ylabel "summed residual"
set key bottom left
plot for [m in "1 4 12"] "modes".m.".csv" skip 1 with lines title "--modes ".m
