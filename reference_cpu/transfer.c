// Between a grid and the one with every other of its points.
#include <stdlib.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "reference_cpu/poisson.h"

void restrict_full_weighting(Field coarse, Field fine) {
    static const double weights[] = {0.25, 0.5, 0.25};
    ON_ALL_CORES(field_count(fine))
    for (size_t J = 1; J < coarse.ny - 1; J++)
        for (size_t I = 1; I < coarse.nx - 1; I++) {
            double sum = 0;
            for (size_t y = 0; y < 3; y++)
                for (size_t x = 0; x < 3; x++)
                    sum += weights[y] * weights[x] * AT(fine, 2 * J - 1 + y, 2 * I - 1 + x);
            AT(coarse, J, I) = (real)sum;
        }
}

void prolong_and_add(Field fine, Field coarse) {
    ON_ALL_CORES(field_count(fine))
    for (size_t j = 1; j < fine.ny - 1; j++)
        for (size_t i = 1; i < fine.nx - 1; i++) {
            const size_t south = j / 2, north = (j + 1) / 2, west = i / 2, east = (i + 1) / 2;
            AT(fine, j, i) += (AT(coarse, south, west) + AT(coarse, south, east) +
                               AT(coarse, north, west) + AT(coarse, north, east)) /
                              4;
        }
}

// The polynomial through the four coarse points nearest a fine one, or all three if that is all.
typedef struct {
    size_t first, count;
    double weights[4];
} Lagrange;

static Lagrange lagrange(size_t fine_index, size_t coarse_count) {
    Lagrange l = {.first = fine_index < 2 ? 0 : fine_index / 2 - 1,
                  .count = coarse_count < 4 ? 3 : 4};
    if (l.first + l.count > coarse_count)
        l.first = coarse_count - l.count;
    const double x = (double)fine_index / 2 - (double)l.first;
    for (size_t a = 0; a < l.count; a++) {
        double above = 1, below = 1;
        for (size_t b = 0; b < l.count; b++)
            if (b != a) {
                above *= x - (double)b;
                below *= (double)a - (double)b;
            }
        l.weights[a] = above / below;
    }
    return l;
}

// Along the coarse rows first, and then up the columns.
void interpolate_cubic(Field fine, Field coarse) {
    Field rows = field_create(fine.nx, coarse.ny);
    Lagrange *along = allocate(fine.nx, sizeof(Lagrange));
    for (size_t i = 0; i < fine.nx; i++)
        along[i] = lagrange(i, coarse.nx);
    ON_ALL_CORES(field_count(fine))
    for (size_t J = 0; J < coarse.ny; J++)
        for (size_t i = 0; i < fine.nx; i++)
            for (size_t a = 0; a < along[i].count; a++)
                AT(rows, J, i) += (real)(along[i].weights[a] * AT(coarse, J, along[i].first + a));

    ON_ALL_CORES(field_count(fine))
    for (size_t j = 1; j < fine.ny - 1; j++) {
        const Lagrange up = lagrange(j, coarse.ny);
        for (size_t i = 1; i < fine.nx - 1; i++) {
            double sum = 0;
            for (size_t a = 0; a < up.count; a++)
                sum += up.weights[a] * AT(rows, up.first + a, i);
            AT(fine, j, i) = (real)sum;
        }
    }
    free(along);
    field_free(&rows);
}

void inject_edges(Field coarse, Field fine) {
    for (size_t J = 0; J < coarse.ny; J++) {
        const size_t step = J == 0 || J == coarse.ny - 1 ? 1 : coarse.nx - 1;
        for (size_t I = 0; I < coarse.nx; I += step)
            AT(coarse, J, I) = AT(fine, 2 * J, 2 * I);
    }
}

// The largest 2^k + 1 that is at most `side`, and never less than 3.
static size_t halving_side_below(size_t side) {
    size_t intervals = 2;
    while (2 * intervals + 1 <= side)
        intervals *= 2;
    return intervals + 1;
}

static size_t nearest_side(size_t side) {
    const size_t below = halving_side_below(side), above = 2 * below - 1;
    return 2 * side < below + above ? below : above;
}

static const char *refusal(Size size) {
    const size_t longer = size.nx > size.ny ? size.nx : size.ny, below = halving_side_below(longer);
    if (size.nx == below && size.ny == below)
        return NULL;
    return formatted("the grid must be square and halve down to 3x3, so its side must be 2^k + 1; "
                     "the nearest sizes are %zu and %zu",
                     below, 2 * below - 1);
}

const SizeRule halving_sizes = {refusal, nearest_side};
