set xlabel "hours"
set ylabel "temperature"
set key at graph 0.97, 0.45
plot "firing-history.csv" skip 1 using ($1 / 3600):2 with lines linetype 2 title "hot face", \
     "" skip 1 using ($1 / 3600):3 with lines linetype 1 title "behind the brick", \
     "" skip 1 using ($1 / 3600):4 with lines linetype 3 title "casing"
