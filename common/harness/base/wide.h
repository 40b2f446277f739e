// A number kept as the sum of two doubles, which together hold about 32 digits.
#pragma once

#include <math.h>

typedef struct {
    double high, low;
} Wide;

// The rounded sum, and exactly what the rounding lost. The method is Knuth's.
static inline Wide exact_sum(double a, double b) {
    const double sum = a + b, from_b = sum - a;
    return (Wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

static inline Wide wide_sum(Wide a, Wide b) {
    const Wide sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

static inline Wide wide_difference(Wide a, Wide b) {
    return wide_sum(a, (Wide){-b.high, -b.low});
}

// fma() rounds only once, at its end, so it finds what the product lost.
static inline Wide wide_product(double a, Wide b) {
    const double product = a * b.high;
    return (Wide){product, fma(a, b.high, -product) + a * b.low};
}
