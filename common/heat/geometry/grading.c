#include "common/heat/geometry/grading.h"

#include <math.h>
#include <stdlib.h>

#include "common/harness/base/fail.h"

Grading grading_create(double start, const double *inner, size_t count, double end, double widest,
                       double growth) {
    const Grading grading = {.spans = count + 1,
                             .growth = growth,
                             .knots = allocate(count + 2, sizeof(double)),
                             .widths = allocate(count + 2, sizeof(double)),
                             .limits = allocate(count + 2, sizeof(double))};
    for (size_t k = 0; k <= grading.spans; k++) {
        grading.knots[k] = k == 0 ? start : k <= count ? inner[k - 1] : end;
        grading.widths[k] = grading.limits[k] = widest;
    }
    return grading;
}

void grading_free(Grading *grading) {
    free(grading->knots);
    free(grading->widths);
    free(grading->limits);
}

// Each span limits the width at its own ends, and through the growth at all the others.
void grading_smooth(Grading *grading) {
    double *widths = grading->widths;
    for (size_t s = 0; s < grading->spans; s++) {
        const double grown = grading->growth * (grading->knots[s + 1] - grading->knots[s]);
        widths[s] = fmin(widths[s], grading->limits[s]);
        widths[s + 1] = fmin(widths[s + 1], fmin(widths[s] + grown, grading->limits[s]));
    }
    for (size_t s = grading->spans; s-- > 0;)
        widths[s] = fmin(widths[s], widths[s + 1] + grading->growth * (grading->knots[s + 1] -
                                                                       grading->knots[s]));
}

// Along a span the cells widen, stay at their peak, and narrow again.
typedef struct {
    double first, peak, last;          // widths
    double widening, level, narrowing; // how many cells do each
} Profile;

static Profile profile_of(const Grading *grading, size_t span) {
    const double growth = grading->growth, length = grading->knots[span + 1] - grading->knots[span];
    Profile profile = {.first = grading->widths[span], .last = grading->widths[span + 1]};
    profile.peak =
        fmin(grading->limits[span], (profile.first + profile.last + growth * length) / 2);
    profile.widening = log(profile.peak / profile.first) / growth;
    profile.narrowing = log(profile.peak / profile.last) / growth;
    profile.level =
        (length - (2 * profile.peak - profile.first - profile.last) / growth) / profile.peak;
    return profile;
}

double grading_cells(const Grading *grading, size_t span) {
    const Profile profile = profile_of(grading, span);
    return profile.widening + profile.level + profile.narrowing;
}

double grading_place(const Grading *grading, size_t span, double share) {
    const Profile profile = profile_of(grading, span);
    const double growth = grading->growth, all = grading_cells(grading, span), before = share * all;
    if (before > profile.widening + profile.level)
        return grading->knots[span + 1] - profile.last * expm1(growth * (all - before)) / growth;
    const double widened = fmin(before, profile.widening);
    return grading->knots[span] + profile.first * expm1(growth * widened) / growth +
           (before - widened) * profile.peak;
}
