// Puzzle 27: a histogram of any size
//
// Particle i is in the bin bin_of[i] and has the mass mass[i]. This kernel finds how many particles
// each bin has, and their total mass. Both results start at 0. It is right, but it makes two atomic
// additions to global memory for every particle.
//
// Privatise both histograms, as in puzzle 15. This time the count of bins is known only when the
// program runs, and it may be more than a block has threads. So use dynamic shared memory. The
// kernel declares one array with no size, and the launch gives each block that many bytes:
//
//     kernel<<<blocks, threads, bytes>>>(...);
//
// Every `extern __shared__` array of a kernel starts at the same address. To have two arrays, you
// must divide one between them.
//
// The trace, which counts the whole program's use of memory, must show:
// - at most 40 atomic requests to global memory
//
// Run it with `make puzzle27`. There is a hint at the end of this file.
#include <stdio.h>

enum { N = 4000, THREADS = 64, BLOCKS = 2 };

__global__ void weigh(int *counts, float *totals, int bins, const int *bin_of, const float *mass) {
    extern __shared__ int space[];
    const int t = threadIdx.x, first = blockIdx.x * THREADS + t;
    // BEGIN
    //> for (int i = first; i < N; i += BLOCKS * THREADS) {
    //>     atomicAdd(&counts[bin_of[i]], 1);
    //>     atomicAdd(&totals[bin_of[i]], mass[i]);
    //> }
    int *own_counts = space;
    float *own_totals = (float *)&space[bins];
    for (int bin = t; bin < bins; bin += THREADS) {
        own_counts[bin] = 0;
        own_totals[bin] = 0;
    }
    __syncthreads(); // the bins are clear before any thread adds to them
    for (int i = first; i < N; i += BLOCKS * THREADS) {
        atomicAdd(&own_counts[bin_of[i]], 1);
        atomicAdd(&own_totals[bin_of[i]], mass[i]);
    }
    __syncthreads(); // the bins are complete before they are read
    for (int bin = t; bin < bins; bin += THREADS) {
        atomicAdd(&counts[bin], own_counts[bin]);
        atomicAdd(&totals[bin], own_totals[bin]);
    }
    // END
}

void launch(int *counts, float *totals, int bins, const int *bin_of, const float *mass) {
    // BEGIN
    //> const size_t bytes = 0;
    const size_t bytes = bins * (sizeof(int) + sizeof(float));
    // END
    weigh<<<BLOCKS, THREADS, bytes>>>(counts, totals, bins, bin_of, mass);
}

#include "common/grader/puzzles/checks.cuh"

// Two histograms, one after the other. Each row that is shown has a bin's count and its mass.
int main(void) {
    enum { FEW = 10, MANY = 200, ROWS = FEW + MANY };
    float *mass = new_input("mass", N), expected[ROWS][2] = {{0}}, got[ROWS][2];
    float *totals = (float *)new_managed(ROWS * sizeof(float));
    int *counts = (int *)new_managed(ROWS * sizeof(int));
    int *bin_of = (int *)new_managed(N * sizeof(int));
    for (int run = 0; run < 2; run++) {
        const int bins = run == 0 ? FEW : MANY, first_row = run * FEW;
        for (int i = 0; i < N; i++) {
            bin_of[i] = (i * i / 7 + i) % bins;
            expected[first_row + bin_of[i]][0]++;
            expected[first_row + bin_of[i]][1] += mass[i];
        }
        launch(counts + first_row, totals + first_row, bins, bin_of, mass);
        require_success(cudaDeviceSynchronize());
    }
    for (int row = 0; row < ROWS; row++) {
        got[row][0] = (float)counts[row];
        got[row][1] = totals[row];
    }
    return finish((float *)expected, (float *)got, ROWS, 2);
}

// Hint: keep the counts in the first `bins` places of `space`, and point a `float *` at the place
// after them. The launch must ask for the bytes of both. To clear the bins and to add them to the
// results, let thread t take bins t, t + THREADS, and so on.
