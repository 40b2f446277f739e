// Moving a problem to the device in the split layout, and its answer back.
#pragma once

#include "kernels.cuh"

typedef struct {
    Grid grid;
    real *T;
    Coefficients c; // end to end after T, in the same allocation
} Plate;

static Plate upload_plate(const Problem *problem, Field start) {
    const Grid grid = grid_of(problem);
    const size_t n = slot_count(grid);
    real *T = device_zeros((1 + COEFFICIENTS) * n), *a = T + n;
    Field whole = field_create(problem->nx, problem->ny), split = split_field_create(grid);
    split_colours(split, start);
    upload_rows(T, grid.pitch, split);
    for (int which = 0; which < COEFFICIENTS; which++) {
        assemble_coefficient(problem, which, whole);
        split_colours(split, whole);
        upload_rows(a + which * n, grid.pitch, split);
    }
    field_free(&whole);
    field_free(&split);
    const Plate plate = {grid, T, {a, a + n, a + 2 * n, a + 3 * n, a + 4 * n, a + 5 * n}};
    return plate;
}

static void download_and_free(Field answer, Plate plate) {
    Field split = split_field_create(plate.grid);
    download_rows(split, plate.T, plate.grid.pitch);
    merge_colours(answer, split);
    field_free(&split);
    device_free(plate.T);
}
