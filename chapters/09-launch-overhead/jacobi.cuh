// Chapter 02's damped Jacobi, with chapter 03's vectors and a reduction.
// It grows from chapters/03-coalescing/kernels.cuh.
#pragma once

#include "reduce.cuh"
#include "vector.cuh"
#include "verdict.cuh"

typedef struct __align__(WIDTH) {
    unsigned char at[WIDTH];
} FixedMask;

typedef struct {
    int nx, ny;
    size_t pitch;
    const unsigned char *fixed; // 1 where the temperature is held, the padding included
    real omega;
    bool measures_residual; // of the field that a sweep reads; otherwise the update that it makes
} Plate;

// Relaxes the WIDTH points from index `at`, and returns the largest of their measures.
__device__ real relax_points(real *__restrict__ next, const real *__restrict__ T, Plate plate,
                             size_t at) {
    const Vector south = *(const Vector *)&T[at - plate.pitch], centre = *(const Vector *)&T[at];
    const Vector north = *(const Vector *)&T[at + plate.pitch];
    const real west = T[at - 1], east = T[at + WIDTH];
    const FixedMask fixed = *(const FixedMask *)&plate.fixed[at];

    Vector result;
    real largest = 0;
    for (int n = 0; n < WIDTH; n++) {
        const real left = n > 0 ? centre.at[n - 1] : west;
        const real right = n < WIDTH - 1 ? centre.at[n + 1] : east;
        const real mean = (left + right + south.at[n] + north.at[n]) / 4;
        const real residual = fixed.at[n] ? 0 : mean - centre.at[n];
        result.at[n] = centre.at[n] + plate.omega * residual;
        const real measure = plate.measures_residual ? residual : result.at[n] - centre.at[n];
        largest = larger_real(largest, fabs(measure));
    }
    *(Vector *)&next[at] = result;
    return largest;
}

__global__ void jacobi_sweep(real *__restrict__ next, const real *__restrict__ T, Plate plate,
                             Tally tally) {
    if (already_solved(tally))
        return;
    const int i = thread_x() * WIDTH;
    real largest = 0;
    if (i < plate.nx)
        for (int j = 1 + thread_y(); j <= plate.ny - 2; j += threads_in_y())
            largest = larger_real(largest, relax_points(next, T, plate, j * plate.pitch + i));
    reduce_into<MAXIMUM>(tally.total, largest);
}
