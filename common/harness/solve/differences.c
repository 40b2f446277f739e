#include "common/harness/solve/differences.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/harness/base/fail.h"

enum { MAP_COLUMNS = 64, MAP_ROWS = 16 };

static bool differ(double found, double wanted, double tolerance) {
    return !(fabs(found - wanted) <= tolerance);
}

static int first_wrong_field(const Problem *problem, const State *found, const State *wanted,
                             double tolerance) {
    for (int f = 0; f < found->count; f++)
        if (differ(field_largest_difference(found->fields[f], wanted->fields[f]), 0,
                   tolerance * problem->units[f]))
            return f;
    return -1;
}

bool states_differ(const Problem *problem, const State *found, const State *wanted,
                   double tolerance) {
    return first_wrong_field(problem, found, wanted, tolerance) >= 0;
}

// A volume is seen along z, or from the side, along y.
static void print_map(Field a, Field b, double tolerance, bool from_the_side) {
    const Size size = field_size(a);
    const size_t height = from_the_side ? size.nz : size.ny;
    const size_t columns = a.nx < MAP_COLUMNS ? a.nx : MAP_COLUMNS;
    const size_t rows = height < MAP_ROWS ? height : MAP_ROWS;
    char map[MAP_ROWS][MAP_COLUMNS];
    memset(map, '.', sizeof map);
    for (size_t at = 0; at < field_count(a); at++)
        if (differ(a.values[at], b.values[at], tolerance)) {
            const size_t up = from_the_side ? at / a.nx / size.ny : at / a.nx % size.ny;
            char *mark = &map[up * rows / height][at % a.nx * columns / a.nx];
            *mark = isnan(a.values[at]) || *mark == 'N' ? 'N' : 'X';
        }
    fprintf(message_stream(), "%s 0 is at the bottom:\n", from_the_side ? "Plane" : "Row");
    for (size_t row = rows; row-- > 0;)
        fprintf(message_stream(), "  %.*s\n", (int)columns, map[row]);
}

void print_differences(const char *variant, long iteration, const Problem *problem,
                       const State *found, const State *wanted, double tolerance) {
    const int f = first_wrong_field(problem, found, wanted, tolerance);
    assert(f >= 0);
    tolerance *= problem->units[f];
    const Field a = found->fields[f], b = wanted->fields[f];
    size_t wrong = 0, first = 0;
    for (size_t at = 0; at < field_count(a); at++)
        if (differ(a.values[at], b.values[at], tolerance) && wrong++ == 0)
            first = at;

    char when[64] = "in its answer";
    if (iteration > 0)
        snprintf(when, sizeof when, "after iteration %ld from a random field", iteration);
    print_error("check failed: %s, %s has %s = %.*g at %s, "
                "where the CPU reference has %.*g (rounding explains up to %.2g)",
                when, variant, problem->type->field_names[f], REAL_DIGITS, a.values[first],
                place_text(field_size(a), first / a.nx, first % a.nx), REAL_DIGITS, b.values[first],
                tolerance);
    fprintf(message_stream(), "%zu of %zu values are wrong (X), or NaN (N). ", wrong,
            field_count(a));
    if (a.planes)
        fprintf(message_stream(), "Each map looks through the volume.\n");
    print_map(a, b, tolerance, false);
    if (a.planes)
        print_map(a, b, tolerance, true);
}
