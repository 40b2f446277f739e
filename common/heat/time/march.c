#include "common/heat/time/march.h"

// A step's estimate is that of a method of first order, so it may be about the root of the
// accuracy.
static const double STEP_ERROR_FOR_ROOT_OF_ACCURACY = 0.2;
// What a step gets wrong dies away in the steps after it. So none need be shorter than this share
// of the time until values are next read, nor than this one of the step that the plan gives.
static const double SHORTEST_OF_THE_WAIT = 1.0 / 128, SHORTEST_OF_THE_PLAN = 1.0 / 8;
enum { FINEST_PARTS = 1 << 30 };

typedef struct {
    Body *body;
    Field T;
    LinearSolver solver; // whose observer is ours
    Observer progress;
    Onlooker onlooker;
    long steps_in_run;
    Stretch stretch; // in hand
    long last_seen;  // step of the schedule
    bool must_stop;
    Result result;
} March;

static long schedule_step_after(const March *march, long steps_done) {
    return schedule_step_at(&march->body->model->schedule,
                            march->stretch.start + (double)steps_done * march->stretch.step);
}

static bool is_due(void *context, long steps_done) {
    const March *march = context;
    const long step = schedule_step_after(march, steps_done);
    return step > march->last_seen && march->onlooker.is_due &&
           march->onlooker.is_due(march->onlooker.context, step);
}

static void look(void *context, long steps_done, Field T) {
    March *march = context;
    march->last_seen = schedule_step_after(march, steps_done);
    set_fixed_cells(march->body, T);
    march->onlooker.look(march->onlooker.context, march->last_seen, march->body, T);
}

// A run is stopped only at the end of a step of its schedule, so that another can go on from there.
static bool count_on(void *context, const Result *so_far) {
    March *march = context;
    Result whole = *so_far;
    whole.iterations += march->result.iterations;
    march->must_stop |= !march->progress.notify(march->progress.context, &whole);
    return !march->must_stop || schedule_step_after(march, so_far->iterations) < 0;
}

static void note_extremes(Body *body, Field T) {
    set_fixed_cells(body, T);
    body->visited = hull_of(body->visited, survey_of(body, T).range);
    body->most_moved = fmax(body->most_moved, heat_moved(body, T));
    for (int p = 0; p < MAX_PARTS && body->junction_count > 0 && body->steps_done > 0; p++)
        if (body->clashed_with[p] < 0)
            body->clashed_with[p] = part_that_clashes_with(body, p, width_of(body->visited));
}

static void begin(March *march, Body *body, Field T, const Plan *plan, const LinearSolver *solver,
                  Onlooker onlooker) {
    *march = (March){.body = body,
                     .T = T,
                     .solver = *solver,
                     .progress = solver->settings.observer,
                     .onlooker = onlooker,
                     .steps_in_run = plan->steps,
                     .last_seen = -1,
                     .result = {.verdict = CONVERGED}};
    march->solver.settings.observer = (Observer){count_on, march};
    if (body->model->matrix_varies)
        body_update(body, T);
    body->stored_at_start = heat_stored(body, T);
    note_extremes(body, T);
}

static Result try_stretch(March *march, Stretch stretch, double *error) {
    march->stretch = stretch;
    const Result result = take_steps(march->body, march->T, stretch, march->steps_in_run,
                                     &march->solver, (StepObserver){is_due, look, march}, error);
    march->result.seconds += result.seconds;
    return result;
}

static void accept(March *march, Result result) {
    Body *body = march->body;
    const long step = schedule_step_after(march, result.iterations);
    march->result.verdict = result.verdict, march->result.measure = result.measure;
    body->steps_done = march->result.iterations += result.iterations;
    body->reached = step < 0
                        ? march->stretch.start + (double)result.iterations * march->stretch.step
                        : schedule_time(&body->model->schedule, step);
    if (march->must_stop && step >= 0 && step < body->model->schedule.steps &&
        result.verdict == CONVERGED)
        march->result.verdict = INTERRUPTED;
    note_extremes(body, march->T);
}

// What refining the last stage changes in the flows counts for that stage's share of its step.
static Result finish(March *march, const LinearSolver *solver) {
    Body *body = march->body;
    const Survey before = survey_of(body, march->T);
    if (solver->settings.tolerance != NO_TOLERANCE)
        refine_answer(body, march->T, solver, &march->result);
    else if (march->result.verdict == CONVERGED)
        march->result.verdict = CAPPED;
    const Survey after = survey_of(body, march->T);
    for (int p = 0; p < MAX_PARTS; p++)
        body->energy.came_in[p] +=
            SDIRK_GAMMA * march->stretch.step * (after.parts[p].flow - before.parts[p].flow);
    march->stretch.start = body->reached;
    if (march->result.verdict != DIVERGED && is_due(march, 0))
        look(march, 0, march->T);
    return march->result;
}

Result march(Body *body, Field T, const Plan *plan, const LinearSolver *solver, Onlooker onlooker) {
    March march;
    begin(&march, body, T, plan, solver, onlooker);
    for (size_t s = 0; s < plan->count && march.result.verdict == CONVERGED; s++)
        accept(&march, try_stretch(&march, plan->stretches[s], NULL));
    return finish(&march, solver);
}

static double allowed_error(const March *march) {
    const Body *body = march->body;
    const Range given = given_temperatures(body->model);
    Range range = hull_of(body->visited, survey_of(body, march->T).range);
    range = isfinite(width_of(given)) ? hull_of(range, given) : range;
    return STEP_ERROR_FOR_ROOT_OF_ACCURACY * sqrt(body->model->accuracy) *
           fmax(width_of(range), 1e-8 * fabs(range.high));
}

// Takes one step of the plan in parts, each a power of two of it. `length` is that of the last part
// that went well, and so of the first to try.
static void take_in_parts(March *march, double start, double step, double next_read, double *length,
                          Plan *taken) {
    Body *body = march->body;
    const double shortest =
        fmin(SHORTEST_OF_THE_PLAN * step, SHORTEST_OF_THE_WAIT * (next_read - start));
    long part = FINEST_PARTS;
    while (step * (double)part / FINEST_PARTS > 1.5 * fmax(*length, shortest))
        part /= 2;
    for (long done = 0; done < FINEST_PARTS && march->result.verdict == CONVERGED;) {
        const Stretch one = {.start = start + step * (double)done / FINEST_PARTS,
                             .step = step * (double)part / FINEST_PARTS,
                             .count = 1};
        const Energy energy = body->energy;
        Field before = field_copy(march->T);
        double error = 0;
        const Result result = try_stretch(march, one, &error);
        const double excess = ratio_or_zero(error, allowed_error(march));
        const bool may_halve = one.step / 2 >= shortest && one.step > 1e3 * DBL_EPSILON * one.start;
        if (result.verdict == CONVERGED && excess > 1 && may_halve) {
            for (size_t cell = 0; cell < body->cells; cell++)
                march->T.values[cell] = before.values[cell];
            body->energy = energy;
            part /= excess > 4 && one.step / 4 >= shortest ? 4 : 2;
        } else {
            accept(march, result);
            plan_add(taken, one.start, start + step * (double)(done += part) / FINEST_PARTS);
            const bool may_double = excess < 0.5 || !may_halve;
            *length = may_double ? 2 * one.step : one.step;
            part *= may_double && done % (2 * part) == 0 ? 2 : 1;
        }
        field_free(&before);
    }
}

Result march_with_control(Body *body, Field T, const Plan *plan, const LinearSolver *solver,
                          Onlooker onlooker, Plan *taken) {
    const Schedule *schedule = &body->model->schedule;
    March march;
    begin(&march, body, T, plan, solver, onlooker);
    double length = INFINITY;
    for (const Stretch *stretch = plan->stretches; stretch < plan->stretches + plan->count;
         stretch++)
        for (long n = 0; n < stretch->count && march.result.verdict == CONVERGED; n++) {
            const double start = stretch->start + (double)n * stretch->step;
            long next =
                (long)floor((start + stretch->step / 2 - schedule->start) / schedule->step) + 1;
            next =
                onlooker.is_due && onlooker.is_due(onlooker.context, next) ? next : schedule->steps;
            take_in_parts(&march, start, stretch->step, schedule_time(schedule, next), &length,
                          taken);
        }
    return finish(&march, solver);
}
