// All that a program needs in order to use the library: describe the problem, set up, and solve.
#include <float.h>
#include <limits.h>

#include "common/cuda/helpers.cuh"

extern "C" {
#include "common/harness/base/timer.h"
#include "common/harness/problems/materials.h"
#include "sample.h"
}

Sample sample_create(const Problem *problem, Field start) {
    Sample sample = {NULL, device_copy_of(conductivity_of(problem)), device_copy_of(start)};
    require_ok(&sample, relax_create(&sample.solver, -1));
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

void require_ok(const Sample *sample, relax_status status) {
    if (status != RELAX_OK)
        fail(status == RELAX_BAD_INPUT || status == RELAX_TOO_LARGE ? EXIT_USAGE : EXIT_SYSTEM,
             "%s", relax_message(sample->solver));
}

typedef struct {
    Result result;
    const Settings *settings;
} Watch;

static int after_iteration(void *context, const relax_report *so_far) {
    Watch *watch = (Watch *)context;
    return !keep_going(&watch->result, watch->settings, 1, so_far->residual);
}

Result sample_solve(Sample *sample, const Problem *problem, const Settings *settings) {
    const double start = host_seconds();
    relax_problem grid = {};
    grid.cells[0] = problem->nx, grid.cells[1] = problem->ny, grid.cells[2] = problem->nz;
    grid.sides[0] = grid.sides[1] = RELAX_FIXED;
    grid.conductivity = sample->k;
    require_ok(sample, relax_set_up(sample->solver, &grid));

    relax_load load = {};
    load.side_values[0] = 1;
    load.guess = sample->T;
    Watch watch = {{}, settings};
    const relax_options options = {0, fmax(settings->tolerance, DBL_MIN), INT_MAX, after_iteration,
                                   &watch};
    while (watch.result.verdict == RUNNING) { // --iterations goes on past an exact answer
        const relax_status status =
            relax_solve(sample->solver, &load, sample->T, &options, &sample->report);
        if (status == RELAX_NOT_CONVERGED && settings->tolerance != NO_TOLERANCE)
            watch.result.verdict = STALLED;
        if (status != RELAX_NOT_CONVERGED && status != RELAX_CANCELLED)
            require_ok(sample, status);
    }
    watch.result.seconds = host_seconds() - start;
    return watch.result;
}

extern "C" Result solve_algebraic(const Problem *problem, const Settings *settings, State *state) {
    Sample sample = sample_create(problem, state->T);
    const Result result = sample_solve(&sample, problem, settings);
    sample_download(&sample, state->T);
    sample_free(&sample);
    return result;
}
