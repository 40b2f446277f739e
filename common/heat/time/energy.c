// Where the heat has gone. A face's flow is linear in its cell's T, so its sum over the stages
// needs only the sum of that T.
#include <float.h>
#include <math.h>

#include "common/harness/base/cores.h"
#include "common/heat/time/in_time.h"

typedef enum { SIGNED, UNSIGNED, OF_TERMS } Summing;

// Of inertia times (T - other), over the cells.
static double weighted_sum(const Course *course, Field T, Field other, Field remainder,
                           Summing how) {
    const RowResults rows = row_results(T.ny);
    ON_ALL_CORES(field_count(T))
    for (size_t row = 0; row < T.ny; row++)
        for (size_t i = 0; i < T.nx; i++) {
            if (AT(course->inertia, row, i) == 0)
                continue;
            const double rise =
                AT(T, row, i) - AT(other, row, i) + (remainder.values ? AT(remainder, row, i) : 0);
            rows.of[row] += AT(course->inertia, row, i) *
                            (how == SIGNED ? rise : fabs(how == UNSIGNED ? rise : AT(T, row, i)));
        }
    return sum_of_rows(rows);
}

static double in_joules(const Body *body, Field T, Summing how) {
    const Course *course = body->network.course;
    return STAGE_SHARE * course->step *
           weighted_sum(course, T, body->initial, body->remainder, how);
}

double heat_stored(const Problem *problem, Field T) {
    return in_joules(body_of(problem), T, SIGNED);
}

void note_start(const Problem *problem, State *state) {
    Body *body = problem->details;
    if (body->network.course)
        body->stored_at_start = heat_stored(problem, state->T);
}

double rate_of_storing(const Problem *problem, Field T) {
    const Body *body = body_of(problem);
    const Course *course = body->network.course;
    return weighted_sum(course, T, course->aim, body->remainder, SIGNED);
}

Energy energy_of(const Problem *problem, Field T) {
    const Body *body = body_of(problem);
    const Course *course = body->network.course;
    const double steps = (double)course->steps_done, seconds = steps * course->step;
    Energy energy = {heat_stored(problem, T), .made = body->made};
    energy.imbalance = energy.made - (energy.stored - body->stored_at_start);
    energy.turnover =
        fabs(energy.made) + in_joules(body, T, UNSIGNED) + fabs(body->stored_at_start);
    energy.rounding = steps * in_joules(body, T, OF_TERMS);
    FOR_EACH_PATCH (patch, body) {
        const Face face = patch->face;
        const double drive = follows_time(face.part) ? patch->drive : seconds * heat_at_zero(face);
        const double heat =
            drive - face.area * face.conductance * course->exposure.values[face.own];
        energy.came_in[face.part - body->parts] += heat;
        energy.imbalance += heat;
        energy.turnover += fabs(heat);
        energy.rounding += sqrt(steps) * fabs(drive);
    }
    energy.rounding *= DBL_EPSILON;
    return energy;
}
