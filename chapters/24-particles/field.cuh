// From the charges to the kicks, in one block. On a line, Poisson's equation is a prefix sum.
#pragma once

#include "particle.cuh"
#include "scan.cuh"

// What the kernel needs to know of the problem.
typedef struct {
    long long background; // the positive charge at each grid point
    double field_of_a_unit, kick_of_a_unit;
} Constants;

// A thread takes a run of neighbouring grid points. It goes through them three times: for their
// charge, for the mean of the field, and for the kicks. It leaves the charges at zero.
static __global__ void __launch_bounds__(MAX_BLOCK)
    find_kicks(Line line, Constants constants, Moment *moment) {
    const unsigned run = (line.cells + blockDim.x - 1) / blockDim.x;
    const unsigned first = threadIdx.x * run, end = min(first + run, line.cells);
    long long net_charge = 0;
    for (unsigned c = first; c < end; c++)
        net_charge += constants.background - (long long)line.charges[c];
    const Prefix<long long> charge = scan_block(net_charge);

    long long field = charge.before, sum = 0; // the field is that just after a point
    for (unsigned c = first; c < end; c++) {
        field += constants.background - (long long)line.charges[c];
        sum += field;
    }
    field = charge.before - scan_block(sum).total / line.cells;

    double cosines = 0, sines = 0;
    for (unsigned c = first; c < end; c++) {
        const long long before = field;
        field += constants.background - (long long)line.charges[c];
        const double at_point = (double)(before + field) / 2;
        line.kicks[c] = (int)llrint(at_point * constants.kick_of_a_unit);
        line.charges[c] = 0;
        cosines += at_point * cospi(2.0 * c / line.cells);
        sines += at_point * sinpi(2.0 * c / line.cells);
    }
    const double wave = hypot(scan_block(cosines).total, scan_block(sines).total);
    if (threadIdx.x == 0) {
        moment->quantities[AMPLITUDE] = 2 * wave / line.cells * constants.field_of_a_unit;
        moment->quantities[CHARGE] = 1 - (double)charge.total / line.cells / constants.background;
    }
}

static void queue_field(Line line, Constants constants, Moment *moment) {
    const size_t threads = line.cells < MAX_BLOCK ? round_up(line.cells, WARP) : (size_t)MAX_BLOCK;
    find_kicks<<<1, threads>>>(line, constants, moment);
}
