// The particle-in-cell method on a line. It is all in whole numbers, so a solver must agree with it
// exactly.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/harness/problems/plasma.h"
#include "reference_cpu/reference.h"

// The grid point to the left of a particle, and the share of it that goes to the next.
typedef struct {
    size_t left, right;
    int64_t to_right;
} Shares;

static Shares shares_of(Particle particle, size_t cells) {
    const uint64_t line = (uint64_t)1 << 32;
    const uint64_t units = (uint64_t)particle.x * cells / (line / UNITS_OF_CHARGE);
    const size_t left = units / UNITS_OF_CHARGE;
    return (Shares){left, (left + 1) % cells, (int64_t)(units % UNITS_OF_CHARGE)};
}

// Gauss's law gives the field between the grid points, and its mean must be zero. Leaves the kick
// at each point.
static Moment find_kicks(int64_t *kicks, const Problem *problem, const Particle *particles) {
    const size_t cells = problem->nx;
    int64_t *electrons = allocate(cells, sizeof *electrons),
            *after = allocate(cells, sizeof *after);
    for (size_t n = 0; n < problem->unknowns; n++) {
        const Shares shares = shares_of(particles[n], cells);
        electrons[shares.left] += UNITS_OF_CHARGE - shares.to_right;
        electrons[shares.right] += shares.to_right;
    }
    int64_t field = 0, sum = 0, charge = 0;
    for (size_t c = 0; c < cells; c++) {
        field += (int64_t)problem->ny * UNITS_OF_CHARGE - electrons[c];
        after[c] = field;
        sum += field;
        charge += electrons[c];
    }
    double cosines = 0, sines = 0;
    for (size_t c = 0; c < cells; c++) {
        const int64_t twice =
            after[(c + cells - 1) % cells] + after[c] - 2 * (sum / (int64_t)cells);
        const double at_point = (double)twice / 2, angle = 2 * PI * (double)c / (double)cells;
        kicks[c] = llrint(at_point * kick_of_a_unit(problem));
        cosines += at_point * cos(angle);
        sines += at_point * sin(angle);
    }
    free(electrons);
    free(after);
    return (Moment){
        .quantities = {[AMPLITUDE] =
                           2 * hypot(cosines, sines) / (double)cells * field_of_a_unit(problem),
                       [CHARGE] = (double)charge / UNITS_OF_CHARGE / (double)problem->unknowns}};
}

static void move(Particle *particles, const Problem *problem, const int64_t *kicks) {
    ON_ALL_CORES(problem->unknowns)
    for (size_t n = 0; n < problem->unknowns; n++) {
        const Shares shares = shares_of(particles[n], problem->nx);
        const int64_t kick = kicks[shares.left] * (UNITS_OF_CHARGE - shares.to_right) +
                             kicks[shares.right] * shares.to_right;
        const int64_t nearest = (int64_t)floor((double)kick / UNITS_OF_CHARGE + 0.5);
        particles[n].v = (int32_t)(particles[n].v + nearest);
        particles[n].x += (uint32_t)particles[n].v;
    }
}

// By the 256th of the line that each is in. Those in the same one keep their order.
static void sort_by_tile(Particle *particles, size_t count) {
    enum { TILES = 256, TILE_LENGTH = 1 << 24 };
    size_t next[TILES + 1] = {0};
    Particle *unsorted = allocate(count, sizeof *unsorted);
    memcpy(unsorted, particles, count * sizeof *unsorted);
    for (size_t n = 0; n < count; n++)
        next[unsorted[n].x / TILE_LENGTH + 1]++;
    for (int tile = 1; tile < TILES; tile++)
        next[tile] += next[tile - 1];
    for (size_t n = 0; n < count; n++)
        particles[next[unsorted[n].x / TILE_LENGTH]++] = unsorted[n];
    free(unsorted);
}

static Result evolve(const Problem *problem, const Settings *settings, State *state, bool sorts) {
    Particle *particles = particles_of(problem, state);
    int64_t *kicks = allocate(problem->nx, sizeof *kicks);
    Result result = {0};
    Moment moment = find_kicks(kicks, problem, particles);
    do {
        move(particles, problem, kicks);
        if (sorts)
            sort_by_tile(particles, problem->unknowns);
        moment = find_kicks(kicks, problem, particles);
        moment.time = plasma_time(problem, result.iterations + 1);
    } while (keep_evolving(&result, problem, settings, &moment, 1, moment.quantities[AMPLITUDE]));
    particles_to_state(problem, particles, state);
    free(particles);
    free(kicks);
    return result;
}

static Result solve(const Problem *problem, const Settings *settings, State *state) {
    return evolve(problem, settings, state, false);
}

static Result solve_sorting(const Problem *problem, const Settings *settings, State *state) {
    return evolve(problem, settings, state, true);
}

// A run stops at its end, whatever the tolerance.
static void set_defaults(const Problem *problem, Settings *settings) {
    (void)problem;
    settings->tolerance = 1;
    settings->max_iterations = 100000000;
}

static void complete_settings(const Problem *problem, Settings *settings) {
    (void)problem, (void)settings;
}

static const char *measure_name(const Problem *problem) {
    (void)problem;
    return "amplitude";
}

// Of the amplitude's sums. No field is stronger than the line is long.
static double rounding_floor(const Problem *problem, const Settings *settings, const State *state) {
    (void)settings, (void)state;
    return 16 * DBL_EPSILON * plasma_of(problem)->length;
}

static double no_rounding(const Problem *problem, const Settings *settings, long iterations) {
    (void)problem, (void)settings, (void)iterations;
    return 0;
}

// Cells by particles in each: about a warp, a block and a chunk, and more than shared memory holds.
static const Size shapes[] = {{1, 1},     {2, 1},     {3, 11},  {5, 7},    {31, 33},
                              {32, 32},   {1025, 1},  {67, 61}, {1, 9000}, {6144, 3},
                              {257, 131}, {70001, 1}, {0}};

#define LEAPFROG                                                                                   \
    .name = "particle in cell, by leapfrog", .iteration_name = "step",                             \
    .set_defaults = set_defaults, .complete_settings = complete_settings,                          \
    .measure_name = measure_name, .rounding_floor = rounding_floor, .roundings = no_rounding,      \
    .shapes = shapes, .bench_side = 4096

const Method leapfrog = {LEAPFROG, .reference = solve};
const Method sorted_leapfrog = {LEAPFROG, .reference = solve_sorting};
