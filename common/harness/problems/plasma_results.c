// How fast a plasma's longest wave grows or dies away, from a line fitted to its logarithm.
#include <math.h>

#include "common/harness/problems/plasma.h"

// The sums for a fit by least squares.
typedef struct {
    double count, x, y, xx, xy;
} Fit;

static void add_point(Fit *fit, double x, double y) {
    *fit = (Fit){fit->count + 1, fit->x + x, fit->y + y, fit->xx + x * x, fit->xy + x * y};
}

static void add_slope(Values *values, const char *name, Fit fit, const char *why_none) {
    const double slope =
        (fit.count * fit.xy - fit.x * fit.y) / (fit.count * fit.xx - fit.x * fit.x);
    if (fit.count >= 3 && isfinite(slope))
        values_add(values, name, slope);
    else
        values_add_none(values, name, why_none);
}

static double amplitude_at(const Evolution *evolution, size_t step) {
    return evolution->moments[step].quantities[AMPLITUDE];
}

static Values common_values(const Problem *problem, const State *state) {
    const Evolution *evolution = problem->evolution;
    const Moment last = evolution->moments[evolution->count - 1];
    const double count = (double)problem->unknowns;
    return (Values){{{"time", last.time},
                     {"amplitude", last.quantities[AMPLITUDE]},
                     {"charge", last.quantities[CHARGE]},
                     {"momentum", field_sum(state->fields[1]) / count},
                     {"kinetic_energy", field_sum_of_squares(state->fields[1]) / (2 * count)}}};
}

// The nudge starts other waves too, so the growing one must first outgrow them. It then grows
// exponentially until it starts to trap the beams.
Values streams_values(const Problem *problem, const State *state) {
    const double OUTGROWN = 12, TRAPPING = 0.05;
    const Evolution *evolution = problem->evolution;
    Fit growth = {0};
    for (size_t n = 0; n < evolution->count && amplitude_at(evolution, n) < TRAPPING; n++)
        if (evolution->moments[n].time >= OUTGROWN)
            add_point(&growth, evolution->moments[n].time, log(amplitude_at(evolution, n)));
    Values values = common_values(problem, state);
    add_slope(&values, "growth_rate", growth, "it needs a wave that is still small after time 12");
    return values;
}

// The amplitude peaks twice in each period. A parabola through three steps places each peak. The
// first has other waves in it, and the last that counts is the last to be lower than the one
// before.
Values landau_values(const Problem *problem, const State *state) {
    const Evolution *evolution = problem->evolution;
    Fit decay = {0}, phase = {0};
    double last_height = INFINITY;
    for (size_t n = 1, peaks = 0; n + 1 < evolution->count; n++) {
        const double before = amplitude_at(evolution, n - 1), here = amplitude_at(evolution, n),
                     after = amplitude_at(evolution, n + 1);
        if (here <= before || here < after || peaks++ == 0)
            continue;
        const double offset = (before - after) / (2 * (before - 2 * here + after));
        const double time = evolution->moments[n].time + offset * plasma_of(problem)->step;
        const double height = here - (before - after) * offset / 4;
        if (height >= last_height)
            break;
        last_height = height;
        add_point(&decay, time, log(height));
        add_point(&phase, time, PI * (double)peaks);
    }
    const char *why_none = "it needs four falling peaks, so a later --end or more particles";
    Values values = common_values(problem, state);
    add_slope(&values, "growth_rate", decay, why_none);
    add_slope(&values, "frequency", phase, why_none);
    return values;
}
