set xlabel "column"
set ylabel "error"
set xrange [0:64]
set yrange [0:1.05]
set key horizontal
plot for [n in "1 4 32"] n.".csv" matrix every :::32::32 using 1:3 with lines title "after ".n
