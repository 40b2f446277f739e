#include "common/heat/accuracy/richardson.h"

#include <math.h>
#include <string.h>

#include "common/harness/base/fail.h"

static const double SAME = 1e-9; // a change below this share of a result's scale is only noise

static bool starts_with(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

typedef enum { TEMPERATURE, POWER, ENERGY, EXTENT, TIME } Unit;

static Unit unit_of(const char *name) {
    static const struct {
        const char *prefix;
        Unit unit;
    } units[] = {{"heat_flow.", POWER}, {"source", POWER},
                 {"storing", POWER},    {"imbalance", POWER},
                 {"heat.", ENERGY},     {"heat_made", ENERGY},
                 {"stored", ENERGY},    {"energy_imbalance", ENERGY},
                 {"area.", EXTENT},     {"volume.", EXTENT},
                 {"time", TIME},        {"step", TIME}};
    for (size_t u = 0; u < COUNT_OF(units); u++)
        if (starts_with(name, units[u].prefix))
            return units[u].unit;
    return TEMPERATURE;
}

static bool is_imbalance(const char *name) {
    return strcmp(name, "imbalance") == 0 || strcmp(name, "energy_imbalance") == 0;
}

// Results in one unit share a scale, and none is surer than their balance.
static double noise_in(const Study *study, int v) {
    double noise = 0;
    for (int other = 0; other < study->count; other++)
        for (int g = study->grids - 3; g < study->grids; g++)
            if (unit_of(study->names[other]) == unit_of(study->names[v]))
                noise = fmax(noise, (is_imbalance(study->names[other]) ? 4 : SAME) *
                                        fabs(study->values[other][g]));
    return noise;
}

static bool areas_change(const Study *study) {
    for (int v = 0; v < study->count; v++) {
        const double *last = &study->values[v][study->grids - 1];
        if (unit_of(study->names[v]) == EXTENT &&
            fabs(last[0] - last[-1]) + fabs(last[-1] - last[-2]) > SAME * last[0])
            return true;
    }
    return false;
}

static const char *misfit_in(const Study *study) {
    for (int g = study->grids - 1; g >= study->grids - 3; g--)
        if (study->misfits[g])
            return study->misfits[g];
    return NULL;
}

// If the error is C h^order, each change is 2^order times the next, and those still to come add up
// as a geometric series.
Estimate estimate(const Study *study, int v) {
    const Unit unit = unit_of(study->names[v]);
    if (unit == EXTENT || unit == TIME || is_imbalance(study->names[v]) ||
        isnan(study->values[v][0]))
        return (Estimate){NAN, NAN, NULL};
    if (study->grids < 3)
        return (Estimate){NAN, NAN, "it takes three grids"};
    const double *last = &study->values[v][study->grids - 1];
    const double before = last[-1] - last[-2], change = last[0] - last[-1], ratio = before / change;
    const char *misfit = misfit_in(study);
    if (fmax(fabs(before), fabs(change)) <= noise_in(study, v))
        return (Estimate){NAN, misfit ? NAN : *last, misfit};
    if (areas_change(study))
        return (Estimate){NAN, NAN, "the areas change"};
    if (!(ratio > 0))
        return (Estimate){NAN, NAN, "not monotone"};
    if (ratio < 1.2)
        return (Estimate){log2(ratio), NAN, "not settling"};
    return (Estimate){log2(ratio), misfit ? NAN : *last + change / (ratio - 1), misfit};
}
