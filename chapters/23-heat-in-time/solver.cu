// Set up once, and solve twice in every step.
#include "stages.cuh"
#include "steady.cuh"

extern "C" {
#include "common/harness/base/timer.h"
}

// The part of b that changes: where it is, and its values on the host and on the device.
struct Loads {
    int count;
    uint32_t *places;
    double *gathered, *values;
};

struct Stepper {
    const Problem *problem;
    Course *course;
    relax_solver *solver;
    relax_options options;
    Cells cells;
    Loads loads;
};

static Stepper stepper_create(relax_solver *solver, const Problem *problem,
                              const Settings *settings, Field start, double *T) {
    const Network *net = network_of(problem);
    Course *course = net->course;
    const size_t count = field_count(start), varying = course->varying_count;
    const Cells cells = {(int)count,
                         T,
                         device_copy_of(start),
                         device_copy_of(net->b),
                         device_copy_of(course->inertia),
                         device_zeros(count),
                         device_zeros(count)};
    Loads loads = {(int)varying};
    if (varying > 0) {
        loads.places = (uint32_t *)device_allocate(varying * sizeof(uint32_t));
        loads.gathered = (double *)page_locked_allocate(varying * sizeof(double));
        loads.values = device_zeros(varying);
        copy_to_device(loads.places, course->varying, varying * sizeof(uint32_t));
    }
    relax_options options = {stage_tolerance(problem, settings)};
    options.max_iterations =
        settings->tolerance == NO_TOLERANCE ? 0 : (int)settings->max_iterations;
    return {problem, course, solver, options, cells, loads};
}

static void stepper_free(const Stepper &s) {
    for (double *array : {s.cells.aim, s.cells.b, s.cells.inertia, s.cells.source, s.cells.exposure,
                          s.loads.values})
        device_free(array);
    device_free(s.loads.places);
    page_locked_free(s.loads.gathered);
}

// The formulas are worked out on the host, and only the cells that they touch cross to the device.
static void update_loads(const Stepper &s, double time, double seconds) {
    const Loads &loads = s.loads;
    s.course->load(s.problem, time, seconds);
    if (loads.count == 0)
        return;
    for (int n = 0; n < loads.count; n++)
        loads.gathered[n] = network_of(s.problem)->b.values[s.course->varying[n]];
    copy_to_device(loads.values, loads.gathered, loads.count * sizeof(double));
    scatter<<<blocks_for(loads.count), THREADS>>>(s.cells.b, loads.values, loads.places,
                                                  loads.count);
}

// Returns false if a solve ran out of iterations.
static bool take_step(const Stepper &s, long step) {
    const double carries[2] = {1, (1 - STAGE_SHARE) / STAGE_SHARE};
    const relax_load load = {s.cells.source, {}, s.cells.T};
    const unsigned blocks = blocks_for(s.cells.count);
    bool has_finished = true;
    for (int stage = 0; stage < 2; stage++) {
        const double seconds = stage_seconds(s.course, stage);
        update_loads(s, stage_time(s.course, step, stage), seconds);
        begin_stage<<<blocks, THREADS>>>(s.cells, carries[stage]);
        CHECK_LAUNCH();

        relax_report report;
        const relax_status status = relax_solve(s.solver, &load, s.cells.T, &s.options, &report);
        require_answer(s.solver, status);
        if (status == RELAX_NOT_CONVERGED) {
            s.course->unresolved += report.error;
            has_finished &= report.iterations != s.options.max_iterations;
        }
        end_stage<<<blocks, THREADS>>>(s.cells, seconds);
    }
    return has_finished;
}

static Result follow_course(const Stepper &s, const Settings *settings, State *state) {
    const Watcher watcher = s.course->watcher;
    Result result = {};
    bool has_finished;
    do {
        if (watcher.is_due && watcher.is_due(watcher.context, result.iterations)) {
            fetch(s.problem, state->T, s.cells.T);
            watcher.look(watcher.context, result.iterations, state);
        }
        has_finished = take_step(s, result.iterations);
    } while (keep_stepping(&result, s.problem, settings) && has_finished);

    copy_to_host(s.course->aim.values, s.cells.aim, field_bytes(state->T));
    copy_to_host(s.course->exposure.values, s.cells.exposure, field_bytes(state->T));
    result.verdict = has_finished ? result.verdict : CAPPED;
    return result;
}

extern "C" Result solve_implicit(const Problem *problem, const Settings *settings, State *state) {
    const double start = host_seconds();
    relax_solver *solver = solver_for(problem);
    double *T = device_copy_of(state->T);
    Result result;
    if (network_of(problem)->course) {
        const Stepper stepper = stepper_create(solver, problem, settings, state->T, T);
        result = follow_course(stepper, settings, state);
        stepper_free(stepper);
    } else {
        result = solve_steady(solver, problem, settings, T);
    }
    result.seconds = host_seconds() - start;
    fetch(problem, state->T, T);
    device_free(T);
    relax_destroy(solver);
    return result;
}
