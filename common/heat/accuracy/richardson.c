#include "common/heat/accuracy/richardson.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

static const double SLOWEST_RATIO = 1.2; // of one change to the next, that counts as settling
static const double FIRST_ORDER = 2;
static const double SECOND_ORDER = 4;    // the best that the scheme can keep up

Observed observe_order(const double *values, int count, double noise) {
    if (count < 3)
        return (Observed){NAN, NAN, "it takes three grids"};
    const double *last = &values[count - 1];
    const double before = last[-1] - last[-2], change = last[0] - last[-1], ratio = before / change;
    if (fmax(fabs(before), fabs(change)) <= noise)
        return (Observed){NAN, *last, NULL};
    if (!(ratio > 0))
        return (Observed){NAN, NAN, "not monotone"};
    if (ratio < SLOWEST_RATIO)
        return (Observed){log2(ratio), NAN, "not settling"};
    return (Observed){log2(ratio), *last + change / (ratio - 1), NULL};
}

static bool is_settling(const double *last) {
    return (last[-1] - last[-2]) / (last[0] - last[-1]) >= SLOWEST_RATIO;
}

// The sum of the changes still to come.
static double remaining(const double *last) {
    const double change = last[0] - last[-1];
    return change == 0 ? 0 : change / (fmin((last[-1] - last[-2]) / change, SECOND_ORDER) - 1);
}

// The uncertainty is the whole of the correction, as in Roache's grid convergence index, unless a
// fourth value shows that the extrapolations themselves agree. A change that is smaller than second
// order allows is an accident, and the one before it counts instead.
Estimate extrapolate(const double *values, int count) {
    const double *last = &values[count - 1];
    const double before = fabs(last[-1] - last[-2]), change = fabs(last[0] - last[-1]);
    const double over_two_levels = count > 3 ? (last[-2] - last[-3]) / (last[0] - last[-1]) : 0;
    if (before < FIRST_ORDER * change && fabs(over_two_levels) >= FIRST_ORDER * FIRST_ORDER) // a slow change among fast ones is noise
        return (Estimate){*last + (last[0] - last[-1]) / 2, 1.5 * change};
    if (!is_settling(last)) {
        const bool swings = (last[-1] - last[-2]) * (last[0] - last[-1]) <= 0;
        return (Estimate){*last,
                          swings ? fmax(1.5 * change, before / 2) : change / (SLOWEST_RATIO - 1)};
    }
    const double correction = remaining(last), value = *last + correction;
    const double least = before / SECOND_ORDER > change ? before / SECOND_ORDER - change : 0;
    double uncertainty = 1.25 * fabs(correction);
    if (count > 3 && is_settling(last - 1)) {
        const double disagreement = fabs(value - (last[-1] + remaining(last - 1)));
        uncertainty = fmax(fmin(uncertainty, 1.25 * disagreement),
                           fmax(0.25 * fabs(correction), disagreement / 2));
    }
    return (Estimate){value, uncertainty + least};
}
