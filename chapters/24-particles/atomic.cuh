// A thread for each particle, which adds its charge straight to the grid in device memory.
#pragma once

#include "particle.cuh"

static inline __device__ void deposit_globally(Line line, Shares shares) {
    atomicAdd(&line.charges[shares.left], (Charge)shares.to_left);
    atomicAdd(&line.charges[shares.right], (Charge)shares.to_right);
}

static __global__ void step_by_atomics(Particle *particles, int count, Line line) {
    const int n = thread_x();
    if (n >= count)
        return;
    const Particle particle = moved(particles[n], line.kicks, line.cells);
    particles[n] = particle;
    deposit_globally(line, shares_of(particle, line.cells));
}

// For the start, when there is no field yet.
static __global__ void deposit_by_atomics(const Particle *particles, int count, Line line) {
    const int n = thread_x();
    if (n < count)
        deposit_globally(line, shares_of(particles[n], line.cells));
}
