#include "common/heat/accuracy/richardson.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

static const double SLOWEST_RATIO = 1.2; // of one change to the next, that counts as settling
static const double BEST_ORDER = 2;      // that the scheme can keep up
static const double LEAST_ORDER = 0.25;
static const double ORDER_STEP = 0.05;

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

typedef struct {
    double limit, misfit; // the root of the weighted mean square
} Fit;

// The straight line through the values against h^order, by least squares. A value that is twice as
// fine has a quarter of the error, and so 16 times the weight.
static Fit fit_with_order(const double *values, const double *spacings, double order) {
    double weights[FITTED_LEVELS], powers[FITTED_LEVELS];
    double total = 0, mean_power = 0, mean_value = 0;
    for (int n = 0; n < FITTED_LEVELS; n++) {
        weights[n] = pow(spacings[n], -2 * BEST_ORDER);
        powers[n] = pow(spacings[n], order);
        total += weights[n];
        mean_power += weights[n] * powers[n];
        mean_value += weights[n] * (values[n] - values[0]);
    }
    mean_power /= total;
    mean_value = values[0] + mean_value / total;

    double covariance = 0, variance = 0, squares = 0;
    for (int n = 0; n < FITTED_LEVELS; n++) {
        covariance += weights[n] * (powers[n] - mean_power) * (values[n] - mean_value);
        variance += weights[n] * pow(powers[n] - mean_power, 2);
    }
    const double slope = covariance / variance;
    for (int n = 0; n < FITTED_LEVELS; n++)
        squares += weights[n] * pow(values[n] - mean_value - slope * (powers[n] - mean_power), 2);
    return (Fit){.limit = mean_value - slope * mean_power, .misfit = sqrt(squares / total)};
}

static Fit best_fit(const double *values, const double *spacings, double least, double most) {
    Fit best = fit_with_order(values, spacings, most);
    for (int step = 1; step <= lround((most - least) / ORDER_STEP); step++) {
        const Fit fit = fit_with_order(values, spacings, most - step * ORDER_STEP);
        best = fit.misfit < best.misfit ? fit : best;
    }
    return best;
}

// Fitting by least squares follows Eça and Hoekstra (J. Comput. Phys. 262, 2014). An order below 1
// would make much of any noise, so it must fit twice as well to be believed.
Estimate extrapolate(const double values[FITTED_LEVELS], const double spacings[FITTED_LEVELS]) {
    const Fit usual = best_fit(values, spacings, 1, BEST_ORDER),
              slow = best_fit(values, spacings, LEAST_ORDER, 1);
    const Fit fit = 2 * slow.misfit < usual.misfit ? slow : usual;
    const double correction = fit.limit - values[FITTED_LEVELS - 1];
    return (Estimate){.value = fit.limit, .uncertainty = hypot(correction, 2 * fit.misfit)};
}
