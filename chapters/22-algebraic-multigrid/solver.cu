// All that a program needs in order to use the library: describe the problem, set up, and solve.
#include "common/cuda/helpers.cuh"

extern "C" {
#include "common/harness/base/timer.h"
#include "common/harness/problems/materials.h"
#include "sample.h"
}

Sample sample_create(const Problem *problem, Field start) {
    Sample sample = {.k = device_copy_of(conductivity_of(problem)), .T = device_copy_of(start)};
    require_answer(NULL, relax_create(&sample.solver, -1));
    return sample;
}

void sample_free(Sample *sample) {
    relax_destroy(sample->solver);
    device_free(sample->k);
    device_free(sample->T);
}

void sample_download(const Sample *sample, Field T) {
    copy_to_host(T.values, sample->T, field_bytes(T));
}

Result sample_solve(Sample *sample, const Problem *problem, const Settings *settings) {
    const double start = host_seconds();
    relax_problem grid = {};
    grid.cells[0] = problem->nx, grid.cells[1] = problem->ny, grid.cells[2] = problem->nz;
    grid.sides[0] = grid.sides[1] = RELAX_FIXED;
    grid.conductivity = sample->k;
    require_answer(sample->solver, relax_set_up(sample->solver, &grid));

    relax_load load = {};
    load.side_values[0] = 1;
    load.guess = sample->T;
    Result result =
        solve_with_library(sample->solver, &load, sample->T, settings, 1, &sample->report);
    result.seconds = host_seconds() - start;
    return result;
}

extern "C" Result solve_algebraic(const Problem *problem, const Settings *settings, State *state) {
    Sample sample = sample_create(problem, state->T);
    const Result result = sample_solve(&sample, problem, settings);
    sample_download(&sample, state->T);
    sample_free(&sample);
    return result;
}
