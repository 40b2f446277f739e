// Whatever depends on the temperature is taken at the latest T, and the network that results is
// solved for a correction. That is Picard's iteration for a conductivity, and Newton's for a
// surface, a capacity and a source that falls. Aitken's rule lengthens or shortens each correction
// by what the last two say of how the iteration is going.
#include <stdlib.h>

#include "common/harness/base/cores.h"
#include "common/heat/solve/solve.h"

enum { MOST_STEADY_ROUNDS = 200, MOST_STAGE_ROUNDS = 30, MOST_RETREATS = 30 };
static const double ROUND_TOLERANCE = 1e-3, ONLY_ROUND_TOLERANCE = 1e-8; // of its residual
static const double SETTLED = 100; // times the tolerance, as a share of the range of T
static const Range RELAXATIONS = {0.05, 1.5};

typedef struct {
    Body *body;
    Field T;
    const Stage *stage; // NULL if it is steady
    const LinearSolver *solver;
    Result result;
    Field correction, last_correction;
    double relaxation;
    double change; // that the last round asked for, as a share of the range of T
} Iteration;

// The heat that it takes to bring each cell from one temperature to another. The caller frees it.
static Field heat_between(const Body *body, Field from, Field to) {
    const Field heat = field_copy(body->capacity);
    add_varying_capacities(body, from, to, heat);
    for (size_t cell = 0; cell < body->cells; cell++)
        heat.values[cell] *= to.values[cell] - from.values[cell];
    return heat;
}

// The heat that a cell holds is replaced by its tangent at T, which gives the stage its usual form.
static void set_storage(Body *body, Field T, const Stage *stage) {
    const TimeSteps *stepping = body->network.stepping;
    Field capacities = field_copy(body->capacity), gained = heat_between(body, stage->start, T);
    add_varying_capacities(body, T, T, capacities);
    for (size_t cell = 0; cell < body->cells; cell++) {
        stepping->storage.values[cell] = capacities.values[cell] / stage->seconds;
        stepping->predictor.values[cell] =
            T.values[cell] - ratio_or_zero(gained.values[cell] - stage->carried.values[cell],
                                           capacities.values[cell]);
    }
    if (isnan(field_sum(stepping->predictor)))
        note_flaw(body, 0, "a capacity is not positive at a temperature that the solid reaches");
    field_free(&capacities), field_free(&gained);
}

static void linearise(Iteration *iteration) {
    Body *body = iteration->body;
    if (iteration->stage)
        set_storage(body, iteration->T, iteration->stage);
    if (!body->flaw)
        body_update(body, iteration->T);
    network_finish(&body->network, body->baseline, body->network.norm.tolerance);
}

// A cell that runs into a latent heat must stop where it has used up the heat that it was allotted.
static void limit_by_latent_heat(Iteration *iteration) {
    const Body *body = iteration->body;
    const Field T = iteration->T, correction = iteration->correction,
                storage = body->network.stepping->storage;
    Field shares = field_of_size(field_size(T)), tried = field_copy(T);
    for (int halvings = 0; halvings <= 20; halvings++) {
        const double more = ldexp(1, -halvings);
        for (size_t cell = 0; cell < body->cells; cell++)
            tried.values[cell] =
                T.values[cell] + (shares.values[cell] < 1
                                      ? (shares.values[cell] + more) * correction.values[cell]
                                      : 0);
        Field heat = heat_between(body, T, tried);
        bool all_are_whole = true;
        for (size_t cell = 0; cell < body->cells; cell++) {
            const double allotted =
                storage.values[cell] * iteration->stage->seconds * correction.values[cell];
            if (shares.values[cell] < 1 && fabs(heat.values[cell]) <= 1.1 * fabs(allotted))
                shares.values[cell] += more;
            all_are_whole &= shares.values[cell] == 1;
        }
        field_free(&heat);
        if (all_are_whole)
            break;
    }
    for (size_t cell = 0; cell < body->cells; cell++) // a little further, so as to be within it
        correction.values[cell] *= fmin(shares.values[cell] + ldexp(1, -20), 1);
    field_free(&shares), field_free(&tried);
}

static void choose_relaxation(Iteration *iteration) {
    const Field now = iteration->correction, last = iteration->last_correction;
    const double squares = field_squared_distance(now, last);
    const double wanted = iteration->relaxation *
                          ratio_or_zero(field_dot(last, last) - field_dot(last, now), squares);
    iteration->relaxation = wanted > 0 ? fmin(fmax(wanted, RELAXATIONS.low), RELAXATIONS.high) : 1;
}

static bool counts_on(void *context, const Result *round) {
    const Iteration *iteration = context;
    const Observer observer = iteration->solver->settings.observer;
    Result whole = *round;
    whole.iterations += iteration->result.iterations;
    return iteration->stage || observer.notify(observer.context, &whole);
}

// Returns false if the linear solve failed.
static bool find_correction(Iteration *iteration) {
    const Body *body = iteration->body;
    Field residual = wide_residual(body, iteration->T);
    const double measure = body->network.norm.scale * sqrt(field_dot(residual, residual));
    Settings settings = iteration->solver->settings;
    settings.tolerance =
        measure * (body->model->is_nonlinear ? ROUND_TOLERANCE : ONLY_ROUND_TOLERANCE);
    settings.observer = (Observer){counts_on, iteration};
    field_free(&iteration->last_correction);
    iteration->last_correction = iteration->correction;
    iteration->correction = field_of_size(field_size(residual));
    const Result round = measure > 0 ? solve_for_error(body, residual, iteration->correction,
                                                       iteration->solver, settings)
                                     : (Result){.verdict = CONVERGED};
    field_free(&residual);
    iteration->result.iterations += round.iterations;
    iteration->result.seconds += round.seconds;
    iteration->result.verdict = round.verdict == STALLED ? CONVERGED : round.verdict;
    return iteration->result.verdict == CONVERGED;
}

// If a property makes no sense at the new temperatures, we have gone too far, and try half as far.
static void apply_correction(Iteration *iteration) {
    Body *body = iteration->body;
    const Field T = iteration->T;
    Field before = field_copy(T);
    for (int retreats = 0; retreats <= MOST_RETREATS && (retreats == 0 || body->flaw); retreats++) {
        free(body->flaw);
        body->flaw = NULL;
        iteration->relaxation /= retreats ? 2 : 1;
        for (size_t cell = 0; cell < body->cells; cell++)
            T.values[cell] =
                before.values[cell] + iteration->relaxation * iteration->correction.values[cell];
        if (body->model->is_nonlinear)
            linearise(iteration);
    }
    field_free(&before);
}

static double change_asked_for(const Iteration *iteration) {
    const Body *body = iteration->body;
    const Range range = hull_of(body->visited, survey_of(body, iteration->T).range);
    const double size = fmax(fabs(range.low), fabs(range.high));
    return ratio_or_zero(field_largest_magnitude(iteration->correction),
                         fmax(width_of(range), fmax(1e-6 * size, DBL_MIN)));
}

static bool is_running_away(const Iteration *iteration) {
    return !(field_largest_magnitude(iteration->correction) +
                 field_largest_magnitude(iteration->T) <
             1e9);
}

static Result iterate(Body *body, Field T, const Stage *stage, const LinearSolver *solver) {
    Iteration iteration = {.body = body, .T = T, .stage = stage, .solver = solver, .relaxation = 1};
    const double asked = solver->settings.tolerance == NO_TOLERANCE ? body->network.norm.tolerance
                                                                    : solver->settings.tolerance;
    const double settled = fmax(SETTLED * asked, 1e-9);
    const int most = stage ? MOST_STAGE_ROUNDS : MOST_STEADY_ROUNDS;
    field_free(&body->remainder);
    linearise(&iteration);
    for (int round = 1; !body->flaw && find_correction(&iteration); round++) {
        iteration.change = body->model->is_nonlinear ? change_asked_for(&iteration) : 0;
        if (iteration.change > settled && (round == most || is_running_away(&iteration))) {
            note_flaw(body, 0,
                      "after %d rounds the temperatures still move by %.2g of their range. If a "
                      "source rises with the temperature, there may be no steady state",
                      round, iteration.change);
            break;
        }
        if (stage && body->varying_capacities.count > 0)
            limit_by_latent_heat(&iteration);
        else if (round > 1 && iteration.change > settled)
            choose_relaxation(&iteration);
        iteration.relaxation = iteration.change > settled ? iteration.relaxation : 1;
        apply_correction(&iteration);
        if (iteration.change <= settled)
            break;
    }
    field_free(&iteration.correction), field_free(&iteration.last_correction);
    iteration.result.verdict = body->flaw ? CAPPED : iteration.result.verdict;
    iteration.result.measure = iteration.change;
    return iteration.result;
}

Result solve_stage(Body *body, Field T, const Stage *stage, const LinearSolver *solver) {
    return iterate(body, T, stage, solver);
}

// Once the coefficients have settled, what is left is a linear problem like any other.
Result solve_steady(Body *body, Field T, const LinearSolver *solver) {
    const bool settles_first =
        body->model->is_nonlinear && solver->settings.tolerance != NO_TOLERANCE;
    const Result settling =
        settles_first ? iterate(body, T, NULL, solver) : (Result){.verdict = CONVERGED};
    if (settling.verdict != CONVERGED)
        return settling;
    const Problem problem = network_as_problem(&body->network, &body->mesh);
    State state = state_of(T);
    Result result = solver->solve(&problem, &solver->settings, &state);
    refine_answer(body, T, solver, &result);
    result.iterations += settling.iterations;
    result.seconds += settling.seconds;
    return result;
}
