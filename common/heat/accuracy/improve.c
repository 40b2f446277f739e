// Iterative refinement: solve again for the error that is left, and add that on.
#include "common/heat/accuracy/improve.h"

#include <float.h>

#include "common/heat/command/from_file.h"

enum { MOST_ROUNDS = 12 };
// What a round aims to leave of the residual: somewhat less than is needed, within reason.
static const double SPARE = 0.1, DEEPEST = 1e-8;

// Then a result counts steps, and its measure is no residual.
static bool counts_steps(const Run *run) {
    return network_of(&run->problem)->course != NULL;
}

// The solver counts from 0 each time, and the history must not.
static bool count_on(void *context, const Result *round) {
    const Run *run = context;
    Result whole = *round;
    whole.iterations = run->result.iterations + (counts_steps(run) ? 0 : round->iterations);
    return run->settings.observer.notify(run->settings.observer.context, &whole);
}

// The error obeys the same network, with the residual for its b.
static void correct(Run *run, Field residual, double tolerance) {
    Network network = *network_of(&run->problem);
    network.b = residual;
    network.course = NULL;
    Problem problem = run->problem;
    problem.details = &network;
    Settings settings = run->settings;
    settings.tolerance = tolerance;
    settings.max_iterations -= counts_steps(run) ? 0 : run->result.iterations;
    settings.observer = (Observer){count_on, run};

    State error = start_at_zero(&problem);
    const Result round = run->options->variant->solve(&problem, &settings, &error);
    add_correction(&run->problem, run->state.T, error.T);
    state_free(&error);

    run->result.iterations += counts_steps(run) ? 0 : round.iterations;
    run->result.seconds += round.seconds;
    if (round.verdict == DIVERGED || round.verdict == INTERRUPTED)
        run->result.verdict = round.verdict;
}

// What the reader must do to get closer, or NULL if another round may.
static const char *obstacle(const Run *run, int round) {
    if (run->settings.tolerance > run->problem.norm.tolerance)
        return "A smaller --tol gets closer";
    if (!counts_steps(run) && run->result.iterations >= run->settings.max_iterations)
        return "Raise --max-iterations";
    if (round == MOST_ROUNDS)
        return "That much is rounding noise: bring the conductivities closer together";
    return NULL;
}

// Examines the answer, and corrects it if it falls short. Returns whether to look again.
static bool improve_once(Run *run, int round) {
    Problem *problem = &run->problem;
    Body *body = problem->details;
    Field residual = wide_residual(problem, run->state.T);
    const double measure = problem->norm.scale * sqrt(field_dot(residual, residual));
    body->uncertainty = uncertainty_of(problem, residual);
    body->advice = obstacle(run, round);

    // A smaller --tol than the default makes every goal smaller by as much.
    const double tolerance = run->settings.tolerance;
    const double strictness = problem->norm.tolerance / tolerance;
    double shortfall = strictness * shortfall_of(problem, run->state.T);
    if (!counts_steps(run)) {
        shortfall = fmax(shortfall, measure / tolerance);
        if (round > 0)
            run->result.measure = fmax(measure, DBL_EPSILON);
        if (measure <= tolerance)
            run->result.verdict = CONVERGED;
    }

    const bool goes_on = shortfall > 1 && !body->advice;
    if (goes_on)
        correct(run, residual, measure * fmax(SPARE / shortfall, DEEPEST));
    field_free(&residual);
    return goes_on;
}

// A stall at the rounding floor is an error only under a tolerance that the reader chose.
static bool has_ended_well(const Run *run) {
    const Verdict verdict = run->result.verdict;
    return verdict == CONVERGED || (verdict == STALLED && !option_given(run->options, "--tol"));
}

void improve_answer(Run *run) {
    if (!is_described(&run->problem))
        return;
    for (int round = 0; has_ended_well(run) && improve_once(run, round); round++) {
    }
}
