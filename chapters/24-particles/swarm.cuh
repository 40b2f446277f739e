// The particles and their grid on the device, and a step by each variant.
#pragma once

#include "field.cuh"
#include "sorted.cuh"

enum Deposit { BY_ATOMICS, PRIVATELY, SORTED };
enum { THREADS = 256 };

typedef struct {
    Deposit deposit;
    int count;
    Particle *particles;
    Line line;
    Sorter sorter; // only if they are sorted
} Swarm;

// With no charge on the grid and no kicks. The caller fills in the particles.
static Swarm swarm_create(Deposit deposit, Size size) {
    const int count = (int)(size.nx * size.ny);
    Swarm swarm = {deposit, count, (Particle *)device_allocate(count * sizeof(Particle))};
    swarm.line.cells = (unsigned)size.nx;
    swarm.line.charges = (Charge *)device_allocate(size.nx * sizeof(Charge));
    swarm.line.kicks = (int *)device_allocate(size.nx * sizeof(int));
    CHECK(cudaMemset(swarm.line.charges, 0, size.nx * sizeof(Charge)));
    CHECK(cudaMemset(swarm.line.kicks, 0, size.nx * sizeof(int)));
    if (deposit == SORTED)
        swarm.sorter = sorter_create(count);
    return swarm;
}

static void swarm_free(const Swarm *swarm) {
    device_free(swarm->particles);
    device_free(swarm->line.charges);
    device_free(swarm->line.kicks);
    sorter_free(&swarm->sorter);
}

static void queue_plain_deposit(const Swarm *swarm) {
    deposit_by_atomics<<<divide_up(swarm->count, THREADS), THREADS>>>(swarm->particles,
                                                                      swarm->count, swarm->line);
}

// Moves the particles, and adds their charge to the grid.
static void queue_move_and_deposit(Swarm *swarm) {
    const int count = swarm->count;
    if (swarm->deposit == BY_ATOMICS)
        step_by_atomics<<<divide_up(count, THREADS), THREADS>>>(swarm->particles, count,
                                                                swarm->line);
    else if (swarm->deposit == PRIVATELY)
        queue_private_step(swarm->particles, count, swarm->line);
    else
        queue_sorted_step(&swarm->sorter, &swarm->particles, count, swarm->line);
    CHECK_LAUNCH();
}
