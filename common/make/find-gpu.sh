#!/bin/sh
# Usage: find-gpu.sh NVCC
# Prints the architecture to compile for, such as sm_80, or else why no card here can be used.

say() {
    echo "$*"
    exit
}

# Compute capabilities, as 75 for 7.5, oldest first.
cards=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null |
    sed -n 's/^\([0-9][0-9]*\)\.\([0-9]\)$/\1\2/p' | sort -n)
[ -n "$cards" ] || say "nvidia-smi finds no GPU"
case ${CUDA_VISIBLE_DEVICES-0} in
'' | -*) say "CUDA_VISIBLE_DEVICES hides every GPU" ;;
esac

toolkit=$("$@" --version | sed -n 's/.*release \([0-9]*\).*/\1/p')
driver=$(nvidia-smi | sed -n 's/.*CUDA Version: *\([0-9]*\).*/\1/p')
[ "${driver:-$toolkit}" -ge "$toolkit" ] ||
    say "the driver runs CUDA $driver at most, and nvcc is CUDA $toolkit"

# A card also runs what was compiled for an older one, through the PTX that nvcc adds. So take the
# oldest card that nvcc can serve, and the newest architecture that it runs. Before sm_60 there is
# no atomicAdd of doubles.
codes=$("$@" --list-gpu-code | sed -n 's/^sm_\([0-9]*\)$/\1/p' | sort -rn)
for card in $cards; do
    for code in $codes; do
        [ "$code" -gt "$card" ] || [ "$code" -lt 60 ] || say "sm_$code"
    done
done
say "the GPU is sm_$card, which is too old for this nvcc"
