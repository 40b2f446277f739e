// Which values of a state a solver may change, and which are held fixed.
#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/harness/base/random.h"
#include "common/harness/problems/problem.h"

// The row is one of those that this process holds.
static bool is_unknown(const Problem *problem, int field, size_t j, size_t i) {
    return problem->type->is_free(problem, field, problem->first_row + j, i);
}

unsigned char *fixed_values(const Problem *problem, int field, Field shape) {
    unsigned char *fixed = allocate(field_count(shape), 1);
    ON_ALL_CORES(field_count(shape))
    for (size_t j = 0; j < shape.ny; j++)
        for (size_t i = 0; i < shape.nx; i++)
            fixed[j * shape.nx + i] = !is_unknown(problem, field, j, i);
    return fixed;
}

unsigned char *problem_pinned(const Problem *problem) {
    return fixed_values(problem, 0, (Field){problem->nx, problem->rows, NULL, 0});
}

// Each value has a random weight, so that no pattern of changes cancels out.
double fixed_values_digest(const Problem *problem, const State *state) {
    double digest = 0;
    for (int f = 0; f < state->count; f++) {
        const Field field = state->fields[f];
        const RowResults rows = row_results(field.ny);
        ON_ALL_CORES(field_count(field))
        for (size_t j = 0; j < field.ny; j++)
            for (size_t i = 0; i < field.nx; i++)
                if (!is_unknown(problem, f, j, i))
                    rows.of[j] += (1 + random_at((uint64_t)f, j, i)) * AT(field, j, i);
        digest += sum_of_rows(rows);
    }
    return digest;
}

void unknowns_fill(const Problem *problem, State *state, double value) {
    for (int f = 0; f < state->count; f++) {
        const Field field = state->fields[f];
        ON_ALL_CORES(field_count(field))
        for (size_t j = 0; j < field.ny; j++)
            for (size_t i = 0; i < field.nx; i++)
                if (is_unknown(problem, f, j, i))
                    AT(field, j, i) = (real)value;
    }
}

void unknowns_randomise(const Problem *problem, State *state) {
    const double magnitude = problem->magnitude > 0 ? problem->magnitude : 1;
    for (int f = 0; f < state->count; f++) {
        const Field field = state->fields[f];
        const double range = magnitude * problem->units[f];
        const uint64_t seed = scramble(problem->seed + 1) + (uint64_t)f;
        ON_ALL_CORES(field_count(field))
        for (size_t j = 0; j < field.ny; j++)
            for (size_t i = 0; i < field.nx; i++)
                if (is_unknown(problem, f, j, i))
                    AT(field, j, i) = (real)(range * random_at(seed, problem->first_row + j, i));
    }
}
