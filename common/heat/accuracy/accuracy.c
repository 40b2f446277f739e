// The error is the temperature that the residual would cause, as a source of heat.
#include "common/heat/accuracy/accuracy.h"

#include <float.h>
#include <string.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/heat/time/in_time.h"

// What is promised: of the temperatures' range, and of each heat flow.
static const double SHARE_OF_RANGE = 1e-5, SHARE_OF_FLOW = 1e-4;
// A smaller flow than this counts as none: beside what its own part exchanges, and beside all.
static const double CANCELLED = 1e-4, NEGLIGIBLE = 1e-12;

// That heat must leave by the surface, and no part can take more than all of it.
Uncertainty uncertainty_of(const Problem *problem, Field residual) {
    const RowResults rows = row_results(residual.ny);
    ON_ALL_CORES(field_count(residual))
    for (size_t j = 0; j < residual.ny; j++)
        for (size_t i = 0; i < residual.nx; i++)
            rows.of[j] += fabs(AT(residual, j, i));
    return (Uncertainty){rise_to_drain(network_of(problem), residual), sum_of_rows(rows)};
}

// The last digit of the temperatures. An answer that is zero everywhere has none, and 1 stands in.
static double resolution_of(const Problem *problem, const Survey *survey) {
    const double size = fmax(fabs(survey->range.low), fabs(survey->range.high));
    return DBL_EPSILON * (problem->magnitude > 0 ? size : 1);
}

static double temperature_goal(const Problem *problem, const Survey *survey) {
    return fmax(SHARE_OF_RANGE * (survey->range.high - survey->range.low),
                resolution_of(problem, survey));
}

// Where nothing flows at all, we still need a scale: what that last digit would drive through the
// weakest link.
static double least_flow(const Problem *problem, const Survey *survey) {
    double gross = 0;
    for (int p = 0; p < MAX_PARTS; p++)
        gross += survey->parts[p].gross;
    const double weakest = network_of(problem)->weakest;
    return fmax(NEGLIGIBLE * gross, weakest * resolution_of(problem, survey) / SHARE_OF_FLOW);
}

static double flow_uncertainty(Exchange with, Uncertainty uncertainty) {
    return fmin(uncertainty.heat, with.conductance * uncertainty.temperature);
}

static double flow_goal(Exchange with, double least) {
    return SHARE_OF_FLOW * fmax(fmax(fabs(with.flow), CANCELLED * with.gross), least);
}

double shortfall_of(const Problem *problem, Field T) {
    const Uncertainty uncertainty = body_of(problem)->uncertainty;
    const Survey survey = survey_of(problem, T);
    const double least = least_flow(problem, &survey);
    double shortfall = uncertainty.temperature / temperature_goal(problem, &survey);
    for (int p = 0; p < MAX_PARTS; p++)
        shortfall = fmax(shortfall, flow_uncertainty(survey.parts[p], uncertainty) /
                                        flow_goal(survey.parts[p], least));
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
static const char *doubt_of_the_steps(const Problem *problem, Field T) {
    const Course *course = network_of(problem)->course;
    const Survey survey = survey_of(problem, T);
    const Energy energy = energy_of(problem, T);
    if (course->unresolved > temperature_goal(problem, &survey))
        return formatted("rounding may have moved the temperatures by up to %.2g; bring the "
                         "conductivities closer together",
                         course->unresolved);
    if (!(fabs(energy.imbalance) <= SHARE_OF_FLOW * energy.turnover) &&
        energy.turnover > energy.rounding)
        return formatted(
            "the energy is out of balance by %.2g, of %.2g that moved. %s", energy.imbalance,
            energy.turnover,
            fabs(energy.imbalance) < energy.rounding
                ? "That much is rounding noise, in the heat through a very good conductor's surface"
                : "A smaller --tol gets closer");
    return NULL;
}

const char *body_doubt(const Problem *problem, const State *state) {
    const Body *body = body_of(problem);
    const Uncertainty uncertainty = body->uncertainty;
    const char *doubt = body->network.course ? doubt_of_the_steps(problem, state->T) : NULL;
    if (doubt || !body->advice)
        return doubt;
    const Survey survey = survey_of(problem, state->T);
    const double least = least_flow(problem, &survey);
    Doubts doubts = {0};
    if (uncertainty.temperature > temperature_goal(problem, &survey))
        add_doubt(&doubts, "the temperatures", uncertainty.temperature);
    for (int p = 0; p < MAX_PARTS; p++)
        if (flow_uncertainty(survey.parts[p], uncertainty) > flow_goal(survey.parts[p], least))
            add_doubt(&doubts, body->parts[p].names[HEAT_FLOW],
                      flow_uncertainty(survey.parts[p], uncertainty));
    if (doubts.count == 0)
        return NULL;
    return formatted("the heat flows are out of balance by %.2g, and these may be off: %s. %s",
                     survey.imbalance, doubts.text, body->advice);
}
