// Iterative refinement: solve again for the error that is left, and add that on.
#include <float.h>

#include "common/heat/solve/solve.h"

enum { MOST_ROUNDS = 12 };
// What a round aims to leave of the residual: somewhat less than is needed, within reason.
static const double SPARE = 0.1, DEEPEST = 1e-8;

// The error obeys the same network, with the residual for its b.
Result solve_for_error(const Body *body, Field residual, Field error, const LinearSolver *solver,
                       Settings settings) {
    Network network = body->network;
    network.b = residual;
    network.stepping = NULL;
    const Problem problem = network_as_problem(&network, &body->mesh);
    State state = state_of(error);
    return solver->solve(&problem, &settings, &state);
}

typedef struct {
    Body *body;
    Field T;
    const LinearSolver *solver;
    Result *result;
    bool counts_steps; // in which case the result's measure is no residual
} Refinement;

// The solver counts from 0 each time, and the history must not.
static bool count_on(void *context, const Result *round) {
    const Refinement *refinement = context;
    const Observer observer = refinement->solver->settings.observer;
    Result whole = *round;
    whole.iterations =
        refinement->result->iterations + (refinement->counts_steps ? 0 : round->iterations);
    return observer.notify(observer.context, &whole);
}

static void correct(Refinement *refinement, Field residual, double tolerance) {
    Result *result = refinement->result;
    Settings settings = refinement->solver->settings;
    settings.tolerance = tolerance;
    settings.max_iterations -= refinement->counts_steps ? 0 : result->iterations;
    settings.observer = (Observer){count_on, refinement};

    Field error = field_of_size(field_size(residual));
    const Result round =
        solve_for_error(refinement->body, residual, error, refinement->solver, settings);
    add_correction(refinement->body, refinement->T, error);
    field_free(&error);

    result->iterations += refinement->counts_steps ? 0 : round.iterations;
    result->seconds += round.seconds;
    if (round.verdict == DIVERGED || round.verdict == INTERRUPTED)
        result->verdict = round.verdict;
}

// What the reader must do to get closer, or NULL if another round may.
static const char *obstacle(const Refinement *refinement, int round) {
    const Settings *settings = &refinement->solver->settings;
    if (settings->tolerance > refinement->body->network.norm.tolerance)
        return "A smaller --tol gets closer";
    if (!refinement->counts_steps && refinement->result->iterations >= settings->max_iterations)
        return "Raise --max-iterations";
    if (round == MOST_ROUNDS)
        return "That much is rounding noise: bring the conductivities closer together";
    return NULL;
}

// Examines the answer, and corrects it if it falls short. Returns whether to look again.
static bool refine_once(Refinement *refinement, int round) {
    Body *body = refinement->body;
    const Norm norm = body->network.norm;
    Field residual = wide_residual(body, refinement->T);
    const double measure = norm.scale * sqrt(field_dot(residual, residual));
    body->solver_error = solver_error_of(body, residual);
    body->advice = obstacle(refinement, round);

    // A smaller tolerance than the default makes every goal smaller by as much.
    const double tolerance = refinement->solver->settings.tolerance;
    double shortfall = norm.tolerance / tolerance * shortfall_of(body, refinement->T);
    if (!refinement->counts_steps) {
        shortfall = fmax(shortfall, measure / tolerance);
        if (round > 0)
            refinement->result->measure = fmax(measure, DBL_EPSILON);
        if (measure <= tolerance)
            refinement->result->verdict = CONVERGED;
    }

    const bool goes_on = shortfall > 1 && !body->advice;
    if (goes_on)
        correct(refinement, residual, measure * fmax(SPARE / shortfall, DEEPEST));
    field_free(&residual);
    return goes_on;
}

void refine_answer(Body *body, Field T, const LinearSolver *solver, Result *result) {
    Refinement refinement = {.body = body,
                             .T = T,
                             .solver = solver,
                             .result = result,
                             .counts_steps = body->network.stepping != NULL};
    for (int round = 0; has_ended_well(*result, solver) && refine_once(&refinement, round);
         round++) {
    }
}
