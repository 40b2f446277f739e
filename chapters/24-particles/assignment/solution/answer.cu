// Assignment 24. For your class:
//     the ring's length is CLASS_LENGTH
//     each particle's charge is CLASS_CHARGE
#include "../task.h"

// BEGIN
//> void deposit(real *charge, int points, const real *x, int count) {
//>     // Clear `charge`. Then let each block fill bins of its own, and add those to it.
//> }
enum { THREADS = 256, MOST_BLOCKS = 1024 };

// A block takes at least this many particles, to pay for clearing and flushing its bins.
enum { LEAST_PARTICLES = 16 * THREADS };

// These fill the 48 KB that a block may have without asking.
enum { MOST_PRIVATE_POINTS = 6144 };

// Adds this thread's particles to `bins`, which may be in shared memory or in device memory.
static inline __device__ void add_particles(real *bins, int points, const real *x, int count) {
    const real cells_per_length = points / CLASS_LENGTH;
    for (int n = thread_x(); n < count; n += gridDim.x * THREADS) {
        const real s = x[n] * cells_per_length;
        const int nearest = (int)floor(s + 0.5);
        const real d = s - nearest;
        const int j = nearest < points ? nearest : 0;
        const int left = j > 0 ? j - 1 : points - 1, right = j + 1 < points ? j + 1 : 0;
        atomicAdd(&bins[left], CLASS_CHARGE * (0.5 - d) * (0.5 - d) / 2);
        atomicAdd(&bins[j], CLASS_CHARGE * (0.75 - d * d));
        atomicAdd(&bins[right], CLASS_CHARGE * (0.5 + d) * (0.5 + d) / 2);
    }
}

__global__ void deposit_globally(real *charge, int points, const real *x, int count) {
    add_particles(charge, points, x, count);
}

__global__ void deposit_privately(real *charge, int points, const real *x, int count) {
    extern __shared__ real bins[];
    for (int j = threadIdx.x; j < points; j += THREADS)
        bins[j] = 0;
    __syncthreads(); // the bins are empty
    add_particles(bins, points, x, count);
    __syncthreads(); // every particle of the block is in
    for (int j = threadIdx.x; j < points; j += THREADS)
        atomicAdd(&charge[j], bins[j]);
}

void deposit(real *charge, int points, const real *x, int count) {
    const size_t bytes = points * sizeof(real);
    const int wanted = (int)divide_up(count, LEAST_PARTICLES);
    const int blocks = wanted < MOST_BLOCKS ? wanted : MOST_BLOCKS;
    CHECK(cudaMemset(charge, 0, bytes));
    if (points <= MOST_PRIVATE_POINTS)
        deposit_privately<<<blocks, THREADS, bytes>>>(charge, points, x, count);
    else
        deposit_globally<<<blocks, THREADS>>>(charge, points, x, count);
    CHECK_LAUNCH();
}
// END
