#include "common/harness/problems/materials.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/harness/base/random.h"
#include "common/harness/problems/noise.h"

typedef enum { UNIFORM, LOGNORMAL, ISLANDS, NOISE, SALT, PORES, KINDS } MaterialKind;
static const char *const kind_names[KINDS] = {"uniform", "lognormal", "islands",
                                              "noise",   "salt",      "pores"};

static const Flag flags[] = {
    {"--kind", "NAME", "uniform, lognormal, islands (the default), noise, salt or pores"},
    SLICE_FLAG,
    {0},
};

static MaterialKind kind_given(const Arguments *arguments) {
    const char *name = argument_text(arguments, "--kind");
    for (int kind = 0; kind < KINDS; kind++)
        if (strcmp(name ? name : "islands", kind_names[kind]) == 0)
            return (MaterialKind)kind;
    fail(EXIT_USAGE, "there is no --kind '%s'; choose from: %s", name, flags[0].help);
}

// `smooth` is blurred noise with a variance of 1, and `chance` is from 0 to 1, cell by cell.
static double conductivity_for(MaterialKind kind, double smooth, double chance, bool is_volume) {
    switch (kind) {
    case LOGNORMAL:
        return exp(3 * smooth);
    case ISLANDS:
        return smooth > 0.7 ? 1e6 : 1;
    case NOISE:
        return pow(1e6, chance);
    case SALT:
        return chance < 0.4 ? 1e6 : 1;
    case PORES:
        return smooth > (is_volume ? 0.6 : -0.3); // a plate needs more of them for a way through
    default:
        return 1;
    }
}

static void define(Problem *problem, const Arguments *arguments) {
    const MaterialKind kind = kind_given(arguments);
    const Size size = problem_size(problem);
    const bool is_smooth = kind == LOGNORMAL || kind == ISLANDS || kind == PORES;
    const Field k =
        is_smooth ? blurred_noise(size, problem->seed, kind == PORES ? 2 : 3) : field_of_size(size);
    ON_ALL_CORES(field_count(k))
    for (size_t row = 0; row < k.ny; row++)
        for (size_t i = 0; i < k.nx; i++)
            AT(k, row, i) = (real)conductivity_for(kind, AT(k, row, i),
                                                   random_at(problem->seed, row, i), size.nz > 0);
    if (k.values[0] == 0) // so that the left plate touches something, however small the sample
        k.values[0] = 1;

    problem->details = allocate(1, sizeof k);
    *(Field *)problem->details = k;
    problem_use_cubes(problem, 1 / (double)size.nx);
    problem->magnitude = 1;
    double squares = 0;
    for (size_t row = 0; row < k.ny; row++)
        squares += pow(joints_of(problem, row, 0).to_left, 2);
    problem->norm = (Norm){2, 1 / sqrt(squares), 1e-10, "relative residual"};
}

static void release(Problem *problem) {
    field_free(problem->details);
    free(problem->details);
}

Joints joints_of(const Problem *problem, size_t row, size_t i) {
    const Field k = conductivity_of(problem);
    const size_t cell = row * k.nx + i, plane = k.nx * problem->ny;
    const size_t j = row % problem->ny, strides[3] = {1, k.nx, plane};
    const bool is_at_end[6] = {i == 0,       i + 1 == k.nx,
                               j == 0,       j + 1 == problem->ny,
                               cell < plane, row + problem->ny >= k.ny};
    const double own = k.values[cell];
    Joints joints = {.to_left = is_at_end[0] ? 2 * own : 0, .to_right = is_at_end[1] ? 2 * own : 0};
    for (int side = 0; side < 6; side++) {
        const size_t other = is_at_end[side] ? cell
                             : side % 2      ? cell + strides[side / 2]
                                             : cell - strides[side / 2];
        joints.neighbours[side] = other;
        if (other != cell && own > 0)
            joints.conductances[side] = 2 * own * k.values[other] / (own + k.values[other]);
    }
    return joints;
}

static bool is_free(const Problem *problem, int field, size_t row, size_t i) {
    (void)field;
    return AT(conductivity_of(problem), row, i) > 0;
}

// Under a difference of 1, the flow equals the power that the cells waste. That is far less
// sensitive to an error in T than the flow through either plate is.
static Values values(const Problem *problem, const State *state) {
    const Field T = state->T;
    const RowResults powers = row_results(T.ny), conducting = row_results(T.ny);
    ON_ALL_CORES(field_count(T))
    for (size_t row = 0; row < T.ny; row++)
        for (size_t i = 0; i < T.nx; i++) {
            if (!is_free(problem, 0, row, i))
                continue;
            const Joints joints = joints_of(problem, row, i);
            const double own = AT(T, row, i);
            double power = joints.to_left * pow(1 - own, 2) + joints.to_right * pow(own, 2);
            for (int side = 1; side < 6; side += 2)
                if (joints.conductances[side] > 0)
                    power +=
                        joints.conductances[side] * pow(own - T.values[joints.neighbours[side]], 2);
            powers.of[row] += power;
            conducting.of[row]++;
        }
    return (Values){{{"effective_conductivity", sum_of_rows(powers) * (double)T.nx / (double)T.ny},
                     {"conducting_share", sum_of_rows(conducting) / (double)field_count(T)}}};
}

static Field shown(const Problem *problem, const State *state) {
    const Field k = conductivity_of(problem), T = field_copy(state->T);
    for (size_t at = 0; at < field_count(k); at++)
        if (k.values[at] == 0)
            T.values[at] = NAN;
    return T;
}

const ProblemType materials = {
    .name = "materials",
    .summary = "a made-up sample, in 2D or 3D, between a plate at 1 and a plate at 0",
    .field_names = {"T"},
    .default_side = 128,
    .smallest_side = 1,
    .flags = flags,
    .extra_fields = 2,
    .define = define,
    .release = release,
    .start = start_at_zero,
    .is_free = is_free,
    .values = values,
    .shown = shown,
    .dimensionality = PLATE_OR_VOLUME,
};
