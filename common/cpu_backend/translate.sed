# Turns preprocessed CUDA into C++ without moving a line. POSIX sed.
# A launch may span lines, so first gather the whole file.
1h
1!H
$!d
g

# kernel<N><<<grid, block>>>  ->  cpu::launcher("kernel", kernel<N>, grid, block)
s/<<[[:blank:]]*<\([^;<][^;]*\)>>[[:blank:]]*>\([[:space:]]*(\)/@launch(\1)\2/g
s/\([A-Za-z_][A-Za-z_0-9]*\)\([[:space:]]*<[^<>;]*>\)\{0,1\}\([[:space:]]*\)@launch(/cpu::launcher("\1", \1\2, \3/g

# extern __shared__ T name[];  ->  a pointer to the launch's dynamic shared memory
s/extern[[:space:]]*__shared__\([^;[]*[^A-Za-z_0-9;[]\)\([A-Za-z_][A-Za-z_0-9]*\)[[:space:]]*\[[[:space:]]*\]/\1 *const \2 = (\1 *)cpu::dynamic_shared_memory()/g

# __shared__ T name[N];  ->  a reference to the running block's copy
s/__shared__\([^;[]*[^A-Za-z_0-9;[]\)\([A-Za-z_][A-Za-z_0-9]*\)\([[:space:]]*\[[^;]*\)\{0,1\};/struct shared_\2 {\1\2\3;}; auto \&\2 = cpu::shared<shared_\2>().\2;/g
