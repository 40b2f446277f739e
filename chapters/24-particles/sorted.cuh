// For a grid that is too large for shared memory. Once the particles are sorted into tiles of the
// line, those of one chunk lie close together, and a window of the grid will do for them.
#pragma once

#include "atomic.cuh"
#include "private.cuh"
#include "sort.cuh"

// A tile is the 256th of the line that has one leading digit. A window holds two of the largest.
enum { TILE_SHIFT = 32 - DIGIT_BITS, MOST_IN_A_WINDOW = 2 * MOST_PLASMA_CELLS / DIGITS + 2 };

static __global__ void move_particles(Particle *particles, int count, Line line) {
    const int n = thread_x();
    if (n < count)
        particles[n] = moved(particles[n], line.kicks, line.cells);
}

// The window starts with the tile of the first particle. Any charge beyond it goes straight to the
// grid.
static inline __device__ void deposit_chunk(const Particle *particles, int first, int end,
                                            Line line) {
    __shared__ unsigned bins[MOST_IN_A_WINDOW];
    const unsigned start = __umulhi(particles[first].x >> TILE_SHIFT << TILE_SHIFT, line.cells);
    const unsigned width = min(line.cells - start, (unsigned)MOST_IN_A_WINDOW);
    for (unsigned bin = threadIdx.x; bin < width; bin += CHUNK_THREADS)
        bins[bin] = 0;
    __syncthreads(); // the bins are empty
#pragma unroll 4
    for (int n = first + threadIdx.x; n < end; n += CHUNK_THREADS) {
        const Shares shares = shares_of(particles[n], line.cells);
        if (shares.left + 1 - start < width) {
            atomicAdd(&bins[shares.left - start], shares.to_left);
            atomicAdd(&bins[shares.left + 1 - start], shares.to_right);
        } else {
            deposit_globally(line, shares);
        }
    }
    __syncthreads(); // every particle of the chunk is in
    flush_bins(line, bins, start, width);
}

// Every block has as many particles, wherever they are.
static __global__ void deposit_by_chunks(const Particle *particles, int count, Line line) {
    const int first = blockIdx.x * CHUNK;
    deposit_chunk(particles, first, min(first + CHUNK, count), line);
}

static void queue_sorted_step(Sorter *sorter, Particle **particles, int count, Line line) {
    move_particles<<<divide_up(count, CHUNK_THREADS), CHUNK_THREADS>>>(*particles, count, line);
    queue_sort(sorter, particles, count, 1);
    deposit_by_chunks<<<divide_up(count, CHUNK), CHUNK_THREADS>>>(*particles, count, line);
}
