// The solver's error is the temperature that the residual would cause, as a source of heat.
#include <float.h>
#include <string.h>

#include "common/harness/base/cores.h"
#include "common/heat/solve/error_bound.h"
#include "common/heat/solve/solve.h"

// A flow that nearly cancels counts as this share of all that its part exchanges.
static const double CANCELLED = 1e-4;

// That heat must leave by the surface, and no part can take more than all of it.
SolverError solver_error_of(const Body *body, Field residual) {
    const RowResults rows = row_results(residual.ny);
    ON_ALL_CORES(field_count(residual))
    for (size_t j = 0; j < residual.ny; j++)
        for (size_t i = 0; i < residual.nx; i++)
            rows.of[j] += fabs(AT(residual, j, i));
    return (SolverError){temperature_error_bound(&body->network, residual), sum_of_rows(rows)};
}

static double temperature_goal(const Body *body, const Survey *survey) {
    return fmax(SOLVER_SHARE_OF_RANGE * (survey->range.high - survey->range.low),
                temperature_resolution(body, survey));
}

static double flow_error(Exchange with, SolverError error) {
    return fmin(error.heat, with.conductance * error.temperature);
}

static double flow_goal(Exchange with, double least) {
    return SOLVER_SHARE_OF_FLOW * fmax(fmax(fabs(with.flow), CANCELLED * with.gross), least);
}

double shortfall_of(const Body *body, Field T) {
    const SolverError error = body->solver_error;
    const Survey survey = survey_of(body, T);
    const double least = least_flow(body, &survey);
    double shortfall = error.temperature / temperature_goal(body, &survey);
    for (int p = 0; p < MAX_PARTS; p++)
        shortfall =
            fmax(shortfall, flow_error(survey.parts[p], error) / flow_goal(survey.parts[p], least));
    return shortfall;
}

enum { MOST_NAMED = 4 };

typedef struct {
    int count;
    char text[MOST_NAMED * 128];
} Doubts;

static void add_doubt(Doubts *doubts, const char *name, double error) {
    const size_t used = strlen(doubts->text), room = sizeof doubts->text - used;
    if (doubts->count < MOST_NAMED)
        snprintf(doubts->text + used, room, "%s%s by up to %.2g", used ? ", " : "", name, error);
    else if (doubts->count == MOST_NAMED)
        snprintf(doubts->text + used, room, ", and other heat flows");
    doubts->count++;
}

// The last stage can be put right, but not those before it.
static const char *doubt_of_the_steps(const Body *body, Field T) {
    const TimeSteps *stepping = body->network.stepping;
    const Survey survey = survey_of(body, T);
    const EnergyBalance energy = energy_balance(body, T);
    if (stepping->unresolved > temperature_goal(body, &survey))
        return formatted("rounding may have moved the temperatures by up to %.2g; bring the "
                         "conductivities closer together",
                         stepping->unresolved);
    if (!(fabs(energy.imbalance) <= SOLVER_SHARE_OF_FLOW * energy.turnover) &&
        energy.turnover > energy.rounding)
        return formatted(
            "the energy is out of balance by %.2g, of %.2g that moved. %s", energy.imbalance,
            energy.turnover,
            fabs(energy.imbalance) < energy.rounding
                ? "That much is rounding noise, in the heat through a very good conductor's surface"
                : "A smaller --tol gets closer");
    return NULL;
}

const char *solver_doubt(const Body *body, Field T) {
    const SolverError error = body->solver_error;
    const char *doubt = body->network.stepping ? doubt_of_the_steps(body, T) : NULL;
    if (doubt || !body->advice)
        return doubt;
    const Survey survey = survey_of(body, T);
    const double least = least_flow(body, &survey);
    Doubts doubts = {0};
    if (error.temperature > temperature_goal(body, &survey))
        add_doubt(&doubts, "the temperatures", error.temperature);
    for (int p = 0; p < MAX_PARTS; p++)
        if (flow_error(survey.parts[p], error) > flow_goal(survey.parts[p], least))
            add_doubt(&doubts, body->model->parts[p].names[HEAT_FLOW],
                      flow_error(survey.parts[p], error));
    if (doubts.count == 0)
        return NULL;
    return formatted("the heat flows are out of balance by %.2g, and these may be off: %s. %s",
                     survey.imbalance, doubts.text, body->advice);
}
