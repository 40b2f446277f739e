// A kernel for each line of the method, as one would first write it.
#pragma once

#include "formulas.cuh"
#include "launches.cuh"
#include "modes.cuh"

static inline __device__ bool finds_cell(Cell *cell, const Domain &s) {
    *cell = cell_at(s.grid, thread_x(), thread_y(), blockIdx.z);
    return is_in_grid(s.grid, thread_x(), thread_y());
}

template <int DIMS, int FIELD>
static __global__ void find_rate(real *rate, Domain s) {
    Cell cell;
    if (!finds_cell(&cell, s))
        return;
    rate[cell.at] = rate_of<DIMS>(s, cell, FIELD);
    if (FIELD == 0 && is_at_outlet(s.grid, cell))
        rate[cell.at + 1] = outlet_rate(s, cell);
}

template <int FIELD>
static __global__ void advance(Domain s, Stage stage, const real *rate) {
    Cell cell;
    if (!finds_cell(&cell, s))
        return;
    if (FIELD == 0 && is_at_outlet(s.grid, cell))
        s.predicted.of[0][cell.at + 1] = outlet_advanced(s, stage, cell, rate[cell.at + 1]);
    if (!is_unknown(cell, FIELD))
        return;
    const real value = advanced(s, stage, s.now.of[FIELD][cell.at], rate[cell.at],
                                last_rate_of(s, stage, FIELD, cell.at));
    s.predicted.of[FIELD][cell.at] =
        FIELD < 2 && s.solid ? past_obstacle(s, stage, cell, FIELD, value) : value;
}

template <int DIMS>
static __global__ void find_divergence(real *divergence, Domain s) {
    Cell cell;
    if (finds_cell(&cell, s))
        divergence[cell.at] = divergence_of<DIMS>(s, cell);
}

template <int DIMS>
static __global__ void fold(Modes modes, const real *divergence, Grid grid) {
    if (!is_in_first_part(grid))
        return;
    real v[1 << DIMS];
#pragma unroll
    for (int image = 0; image < 1 << DIMS; image++)
        v[image] = divergence[image_of_own(grid, image).at];
    store_folded<DIMS>(modes, v);
}

template <int FIELD>
static __global__ void subtract_gradient(Domain s) {
    Cell cell;
    if (finds_cell(&cell, s))
        s.predicted.of[FIELD][cell.at] = corrected(s, cell, FIELD);
}

static __global__ void update_pressure(Domain s, Stage stage) {
    Cell cell;
    if (finds_cell(&cell, s) && s.clock->step > 0)
        s.pressure[cell.at] = new_pressure(s, stage, cell);
}

template <int FIELD>
static __global__ void measure(Domain s, Stage stage) {
    real own[TALLIES] = {};
    for (int n = 0; n < ROWS_A_THREAD && is_in_grid(s.grid, thread_x(), own_row(n)); n++) {
        const Cell cell = cell_at(s.grid, thread_x(), own_row(n), blockIdx.z);
        const real *next = &s.predicted.of[FIELD][cell.at], *last = &s.now.of[FIELD][cell.at];
        tally(own, FIELD, next[0], (next[0] - last[0]) / duration_of(stage, s.clock));
        if (FIELD == 0 && is_at_outlet(s.grid, cell))
            tally_outlet(own, next[1], (next[1] - last[1]) / duration_of(stage, s.clock));
    }
    add_tallies(s.clock, own);
}

// The new rate takes the last one's place, and the array that that frees will hold the next.
template <int DIMS, int FIELD>
static void queue_advance(Domain *s, Stage stage, real **spare) {
    if (!s->now.of[FIELD])
        return;
    find_rate<DIMS, FIELD><<<for_cells(s->grid), CELL_BLOCK>>>(*spare, *s);
    advance<FIELD><<<for_cells(s->grid), CELL_BLOCK>>>(*s, stage, *spare);
    swap_pointers(&s->last_rates.of[FIELD], spare);
}

// The prediction is corrected where it lies, and then changes places with the old field.
template <int FIELD>
static void queue_correction(Domain *s, Stage stage) {
    if (!s->now.of[FIELD])
        return;
    if (FIELD != HEAT)
        subtract_gradient<FIELD><<<for_cells(s->grid), CELL_BLOCK>>>(*s);
    if (stage.is_last)
        measure<FIELD><<<for_tallies(s->grid), CELL_BLOCK>>>(*s, stage);
    swap_pointers(&s->now.of[FIELD], &s->predicted.of[FIELD]);
}

template <int DIMS>
static void queue_plain_stage(Domain *s, const Modes *modes, Stage stage) {
    real **spare = &s->potential; // which is not needed yet
    queue_advance<DIMS, 0>(s, stage, spare);
    queue_advance<DIMS, 1>(s, stage, spare);
    queue_advance<DIMS, 2>(s, stage, spare);
    queue_advance<DIMS, HEAT>(s, stage, spare);
    find_divergence<DIMS><<<for_cells(s->grid), CELL_BLOCK>>>(*spare, *s);
    fold<DIMS><<<for_first_part(s->grid), CELL_BLOCK>>>(*modes, *spare, s->grid);
    queue_poisson_solve(modes);
    unfold<DIMS><<<for_first_part(s->grid), CELL_BLOCK>>>(s->potential, *modes, s->grid);
    queue_correction<0>(s, stage);
    queue_correction<1>(s, stage);
    queue_correction<2>(s, stage);
    queue_correction<HEAT>(s, stage);
    update_pressure<<<for_cells(s->grid), CELL_BLOCK>>>(*s, stage);
}
