// Privatisation: each block fills a histogram of its own in shared memory, and adds that to the
// grid at the end.
#pragma once

#include "particle.cuh"

// A block takes a chunk of particles. Its bins have 32 bits, which must hold all their charge.
enum { CHUNK_THREADS = 512, AT_ONCE = 4, CHUNK = 16 * AT_ONCE * CHUNK_THREADS };
static_assert(CHUNK < (1LL << 32) / UNITS_OF_CHARGE, "a bin cannot overflow");

// Two words for each cell fill the 48 KB that a block may have without asking.
enum { MOST_PRIVATE_CELLS = 6144 };

// Adds a block's bins to the grid points from `first` on.
static inline __device__ void flush_bins(Line line, const unsigned *bins, unsigned first,
                                         unsigned count) {
    for (unsigned bin = threadIdx.x; bin < count; bin += CHUNK_THREADS)
        if (bins[bin] != 0)
            atomicAdd(&line.charges[first + bin], (Charge)bins[bin]);
}

static __global__ void __launch_bounds__(CHUNK_THREADS)
    step_privately(Particle *particles, int count, Line line) {
    extern __shared__ unsigned bins[];
    int *kicks = (int *)&bins[line.cells];
    for (unsigned c = threadIdx.x; c < line.cells; c += CHUNK_THREADS) {
        bins[c] = 0;
        kicks[c] = line.kicks[c];
    }
    __syncthreads(); // the bins are empty, and the kicks are here

    const int end = min(count, (int)(blockIdx.x + 1) * CHUNK);
    for (int first = blockIdx.x * CHUNK + threadIdx.x; first < end;
         first += AT_ONCE * CHUNK_THREADS) {
        Particle own[AT_ONCE];
        for (int k = 0; k < AT_ONCE; k++) // all the loads start before any is waited for
            own[k] = particles[first + k * CHUNK_THREADS < end ? first + k * CHUNK_THREADS : first];
        for (int k = 0; k < AT_ONCE && first + k * CHUNK_THREADS < end; k++) {
            const Particle particle = moved(own[k], kicks, line.cells);
            const Shares shares = shares_of(particle, line.cells);
            particles[first + k * CHUNK_THREADS] = particle;
            atomicAdd(&bins[shares.left], shares.to_left);
            atomicAdd(&bins[shares.right], shares.to_right);
        }
    }
    __syncthreads(); // every particle of the chunk is in
    flush_bins(line, bins, 0, line.cells);
}

static void queue_private_step(Particle *particles, int count, Line line) {
    const size_t shared_bytes = line.cells * (sizeof(unsigned) + sizeof(int));
    step_privately<<<divide_up(count, CHUNK), CHUNK_THREADS, shared_bytes>>>(particles, count,
                                                                             line);
}
