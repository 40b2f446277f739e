// Looking at a solution as a whole, whether one process holds it or a team does.
#include <math.h>

#include "common/harness/problems/problem.h"

enum { THUMBNAIL = 64 };

double problem_sum(const Problem *problem, double own) {
    return team_sum(problem->team, own);
}

double problem_largest(const Problem *problem, double own) {
    return team_largest(problem->team, own);
}

// The edge rows count as the first and the last member's.
static bool owns(const Problem *problem, size_t row) {
    const size_t inner = row == 0 ? 1 : row == problem->ny - 1 ? row - 1 : row;
    return inner > problem->first_row && inner < problem->first_row + problem->rows - 1;
}

// What this member contributes to a sample at a fractional row and column of the whole field.
static double own_sample(const Problem *problem, Field strip, double j, double i) {
    return owns(problem, (size_t)j) ? field_sample(strip, j - (double)problem->first_row, i) : 0;
}

double problem_centre(const Problem *problem, Field field) {
    if (!problem->team)
        return field_centre(field);
    return team_sum(problem->team, own_sample(problem, field, (double)(problem->ny - 1) / 2,
                                              (double)(problem->nx - 1) / 2));
}

static Field thumbnail(const Problem *problem, Field strip) {
    double samples[THUMBNAIL * THUMBNAIL];
    const Field small = field_create(THUMBNAIL, THUMBNAIL);
    for (size_t y = 0; y < THUMBNAIL; y++)
        for (size_t x = 0; x < THUMBNAIL; x++)
            samples[y * THUMBNAIL + x] =
                own_sample(problem, strip, (double)(y * (problem->ny - 1)) / (THUMBNAIL - 1),
                           (double)(x * (problem->nx - 1)) / (THUMBNAIL - 1));
    problem->team->sum(samples, THUMBNAIL * THUMBNAIL);
    for (size_t at = 0; at < field_count(small); at++)
        small.values[at] = (real)samples[at];
    return small;
}

View problem_view(const Problem *problem, const State *state) {
    if (problem->type->view)
        return problem->type->view(problem, state);
    if (problem->nz)
        return (View){.shade = field_slice(state->fields[0], problem->slice)};
    return (View){.shade = problem->team ? thumbnail(problem, state->fields[0])
                                         : field_copy(state->fields[0])};
}

double magnitude_in_units(const Problem *problem, const State *state) {
    double largest = 0;
    for (int f = 0; f < state->count; f++)
        largest = larger(largest, field_largest_magnitude(state->fields[f]) / problem->units[f]);
    return team_largest(problem->team, largest);
}
