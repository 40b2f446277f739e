// `two-streams` and `landau`.
#include "common/harness/problems/plasma.h"

#include <math.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"

static const double LINE = 0x1p32;
enum { X, V };

static const Flag flags[] = {
    END_FLAG,
    {"--step", "DT", "the step in time (default 0.1)"},
    {"--nudge", "SIZE", "the first wave in the density, as a share of its mean"},
    EVERY_FLAG,
    {0},
};

void require_plasma_size(Size size) {
    if (size.nx > MOST_PLASMA_CELLS || size.nx * size.ny > MOST_PARTICLES)
        fail(EXIT_USAGE, "--size %s is too large; the limits are %d cells, and %d particles in all",
             size_text(size), MOST_PLASMA_CELLS, MOST_PARTICLES);
}

static void define(Problem *problem, const Arguments *arguments, Plasma plasma, double usual_end) {
    const double LONGEST_STEP = 0.5, SHORTEST_STEP = 0.01;
    Evolution *evolution = problem_evolve(problem, arguments, usual_end);
    evolution->names[AMPLITUDE] = "amplitude";
    evolution->names[CHARGE] = "charge";
    require_plasma_size(problem_size(problem));
    plasma.nudge = argument_number(arguments, "--nudge", plasma.nudge);
    if (fabs(plasma.nudge) > 1)
        fail(EXIT_USAGE, "--nudge %g is out of range; it must be from -1 to 1", plasma.nudge);
    const double step = argument_number(arguments, "--step", 0.1);
    if (step < SHORTEST_STEP || step > LONGEST_STEP || evolution->end < SHORTEST_STEP)
        fail(
            EXIT_USAGE,
            "a step must be from %g, below which its kicks would be lost to rounding, to %g, above "
            "which it cannot follow the plasma; change --step or --end",
            SHORTEST_STEP, LONGEST_STEP);
    plasma.step = evolution->end / ceil(evolution->end / step - 1e-9);

    problem->details = allocate(1, sizeof plasma);
    *(Plasma *)problem->details = plasma;
    problem_use_cells(problem);
    problem->magnitude = 1;
    problem->units[X] = plasma.length;
}

// Of the beams' speed, this wavenumber grows fastest.
static void define_streams(Problem *problem, const Arguments *arguments) {
    define(problem, arguments, (Plasma){.length = 2 * PI / sqrt(3.0 / 8), .nudge = 1e-4}, 30);
}

static void define_landau(Problem *problem, const Arguments *arguments) {
    define(problem, arguments, (Plasma){.length = 2 * PI / 0.5, .nudge = 0.01}, 20);
}

Particle *particles_of(const Problem *problem, const State *state) {
    const Plasma *plasma = plasma_of(problem);
    const size_t count = problem->unknowns;
    Particle *particles = allocate_cells(count, sizeof *particles);
    ON_ALL_CORES(count)
    for (size_t n = 0; n < count; n++) {
        const double lengths = state->fields[X].values[n] / plasma->length;
        const double each_step = state->fields[V].values[n] * plasma->step / plasma->length;
        particles[n] = (Particle){.x = (uint32_t)llround(LINE * remainder(lengths, 1)),
                                  .v = (int32_t)llround(LINE * remainder(each_step, 1))};
    }
    return particles;
}

void particles_to_state(const Problem *problem, const Particle *particles, State *state) {
    const Plasma *plasma = plasma_of(problem);
    ON_ALL_CORES(problem->unknowns)
    for (size_t n = 0; n < problem->unknowns; n++) {
        state->fields[X].values[n] = (real)(particles[n].x / LINE * plasma->length);
        state->fields[V].values[n] = (real)(particles[n].v / LINE * plasma->length / plasma->step);
    }
}

double field_of_a_unit(const Problem *problem) {
    return plasma_of(problem)->length / ((double)problem->unknowns * UNITS_OF_CHARGE);
}

// An electron's charge is negative.
double kick_of_a_unit(const Problem *problem) {
    const Plasma *plasma = plasma_of(problem);
    return -field_of_a_unit(problem) * plasma->step * plasma->step / plasma->length * LINE;
}

double plasma_time(const Problem *problem, long steps) {
    const double end = problem->evolution->end;
    return (double)steps / round(end / plasma_of(problem)->step) * end;
}

// A quiet start: evenly spaced particles, each moved a little to make a cosine in the density.
static State start_with(const Problem *problem, double (*velocity_of)(size_t n, size_t count)) {
    const Plasma *plasma = plasma_of(problem);
    const size_t count = problem->unknowns;
    const double k = 2 * PI / plasma->length;
    const State state = {
        .count = 2,
        .fields = {field_create(problem->nx, problem->ny), field_create(problem->nx, problem->ny)}};
    ON_ALL_CORES(count)
    for (size_t n = 0; n < count; n++) {
        const double x = ((double)n + 0.5) / (double)count * plasma->length;
        state.fields[X].values[n] = (real)(x - plasma->nudge / k * sin(k * x));
        state.fields[V].values[n] = (real)velocity_of(n, count);
    }
    return state;
}

static double in_either_beam(size_t n, size_t count) {
    (void)count;
    return n % 2 ? 1 : -1;
}

// With its bits in reverse order, a count fills the interval from 0 to 1 evenly at every scale.
// Newton's method then finds the velocity that has so large a share of the distribution below it.
static double from_bell_curve(size_t n, size_t count) {
    double share = 0, bit = 1, v = 0;
    for (size_t rest = n, left = count - 1; left > 0; rest /= 2, left /= 2)
        share += (bit /= 2) * (double)(rest % 2);
    share += bit / 2;
    double change = 1;
    while (fabs(change) > 1e-6) {
        change = (share - erfc(-v / sqrt(2)) / 2) * sqrt(2 * PI) * exp(v * v / 2);
        v += change;
    }
    return v;
}

static State start_streams(const Problem *problem) {
    return start_with(problem, in_either_beam);
}

static State start_landau(const Problem *problem) {
    return start_with(problem, from_bell_curve);
}

static bool is_free(const Problem *problem, int field, size_t j, size_t i) {
    (void)problem, (void)field, (void)j, (void)i;
    return true;
}

// Phase space: how many particles there are at each position and velocity. The cube root shows a
// thin arm beside a dense beam.
static View view(const Problem *problem, const State *state) {
    enum { ACROSS = 256, UP = 128 };
    const double length = plasma_of(problem)->length, top = problem->type == &landau ? 4 : 3;
    const size_t coarser = problem->unknowns < 100000 ? 2 : 1;
    const Field density = field_create(ACROSS / coarser, UP / coarser);
    for (size_t n = 0; n < problem->unknowns; n++) {
        const double lengths = state->fields[X].values[n] / length;
        const double up = (state->fields[V].values[n] + top) / (2 * top);
        const size_t across = (size_t)((lengths - floor(lengths)) * (double)density.nx);
        if (up >= 0 && up < 1)
            AT(density, (size_t)(up * (double)density.ny), across % density.nx)++;
    }
    for (size_t at = 0; at < field_count(density); at++)
        density.values[at] = (real)cbrt(density.values[at]);
    return (View){.shade = density,
                  .name = "cube_root_of_count",
                  .mesh = mesh_of(axis_of_length(density.nx, 0, length),
                                  axis_of_length(density.ny, -top, 2 * top), (Axis){0}),
                  .axis_names = {"x", "v"}};
}

#define PLASMA_PROBLEM                                                                             \
    .field_names = {"x", "v"}, .flags = flags, .default_side = 64, .smallest_side = 1,             \
    .is_free = is_free, .view = view

static Size size_for_streams(const Arguments *arguments) {
    (void)arguments;
    return (Size){64, 256, 0};
}

static Size size_for_landau(const Arguments *arguments) {
    (void)arguments;
    return (Size){128, 2048, 0};
}

const ProblemType two_streams = {
    .name = "two-streams",
    .summary = "two cold beams of electrons, which roll each other up",
    PLASMA_PROBLEM,
    .default_size = size_for_streams,
    .define = define_streams,
    .start = start_streams,
    .values = streams_values,
};

const ProblemType landau = {
    .name = "landau",
    .summary = "a wave in a warm plasma, which dies away with no friction",
    PLASMA_PROBLEM,
    .default_size = size_for_landau,
    .define = define_landau,
    .start = start_landau,
    .values = landau_values,
};
