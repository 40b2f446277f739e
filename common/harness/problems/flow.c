#include "common/harness/problems/flow.h"

#include <stdlib.h>

#include "common/harness/base/fail.h"

enum { U, V, P };

Flow *flow_define(Problem *problem, const Arguments *arguments) {
    const double viscosity = argument_number(arguments, "--viscosity", 1);
    if (viscosity < 1 / LARGEST_INPUT)
        fail(EXIT_USAGE, "--viscosity %g is out of range; it must be positive, and at least %g",
             viscosity, 1 / LARGEST_INPUT);
    Flow *flow = allocate(1, sizeof *flow);
    *flow = (Flow){.viscosity = viscosity, .speed = 1};
    problem->details = flow;
    problem_use_cubes(problem, 1 / (double)problem->ny);
    problem->magnitude = 1;
    problem->units[P] = viscosity / problem->dx; // the pressure that a unit of speed holds back
    return flow;
}

void flow_release(Problem *problem) {
    Flow *flow = problem->details;
    field_free(&flow->force_x);
    field_free(&flow->force_y);
    free(flow);
}

State flow_start(const Problem *problem) {
    const size_t nx = problem->nx, ny = problem->ny;
    return (State){
        .count = 3,
        .fields = {field_create(nx + 1, ny), field_create(nx, ny + 1), field_create(nx, ny)}};
}

// Nothing flows through a wall.
bool flow_is_free(const Problem *problem, int field, size_t j, size_t i) {
    if (field == U)
        return flow_of(problem)->open || (i > 0 && i < problem->nx);
    return field == P || (j > 0 && j < problem->ny);
}

// In a closed box only differences of pressure matter. The solvers keep the mean that they find.
void flow_settle(const Problem *problem, State *state) {
    if (flow_of(problem)->open)
        return;
    const double mean = field_sum(state->p) / (double)field_count(state->p);
    for (size_t at = 0; at < field_count(state->p); at++)
        state->p.values[at] -= (real)mean;
}
