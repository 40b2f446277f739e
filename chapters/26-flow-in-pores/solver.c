// All that a program needs in order to find a flow with the library. It has no kernel of its own.
#include "common/harness/problems/pores.h"
#include "common/heat/library.h"
#include "common/relax.h"

static int after_iteration(void *context, const relax_report *so_far) {
    LibraryProgress *progress = context;
    return !keep_going(&progress->result, progress->settings, 1, so_far->error);
}

// The arrays are the host's, and the library copies them. It stops when keep_going() says no.
Result solve_blocks(const Problem *problem, const Settings *settings, State *state) {
    const relax_sample_sides sides[] = {[STICKY_SIDES] = RELAX_WALLS,
                                        [SLIPPERY_SIDES] = RELAX_SLIP_WALLS,
                                        [JOINED_SIDES] = RELAX_ALL_PERIODIC};
    const relax_sample sample = {.cells = {problem->nx, problem->ny, problem->nz},
                                 .pores = pore_space_of(problem)->is_pore,
                                 .sides = sides[pore_space_of(problem)->sides]};
    relax_flow flow = {
        .velocity = {state->u.values, state->v.values, seepage_along(state, Z_AXIS).values},
        .pressure = state->p.values};
    LibraryProgress progress = {.settings = settings};
    const relax_options options = {.tolerance = fmin(fmax(settings->tolerance, DBL_MIN), 0.5),
                                   .max_iterations = INT_MAX,
                                   .progress = after_iteration,
                                   .context = &progress};
    const double start = host_seconds();
    relax_solver *solver = NULL;
    require_answer(NULL, relax_create(&solver, -1));
    while (progress.result.verdict == RUNNING) { // --iterations may ask for more than it needs
        relax_report report;
        double permeability = 0;
        require_answer(solver, relax_permeability(solver, &sample, X_AXIS, &permeability, &flow,
                                                  &options, &report));
        if (report.iterations == 0) // there is no way through
            after_iteration(&progress, &report);
    }
    relax_destroy(solver);
    progress.result.seconds = host_seconds() - start;
    return progress.result;
}
