// Random numbers as a hash of a seed and a position, so that no value depends on the order in
// which a grid is visited.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The multipliers and shifts are those of SplitMix64's output function.
static inline uint64_t scramble(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31);
}

// Uniform in [0, 1).
static inline double random_at(uint64_t seed, size_t j, size_t i) {
    const uint64_t position = ((uint64_t)j << 32) + i;
    return (double)(int64_t)(scramble(scramble(seed + 1) + position) >> 11) * 0x1p-53;
}
