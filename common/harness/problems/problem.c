#include "common/harness/problems/problem.h"

#include <assert.h>
#include <stdlib.h>

#include "common/harness/base/fail.h"

Problem problem_create(const ProblemType *type, Size size, uint64_t seed,
                       const Arguments *arguments) {
    return problem_create_strip(type, size, seed, arguments, NULL);
}

Problem problem_create_strip(const ProblemType *type, Size size, uint64_t seed,
                             const Arguments *arguments, const Team *team) {
    Problem problem = {.type = type,
                       .nx = size.nx,
                       .ny = size.ny,
                       .nz = size.nz,
                       .slice = {'z', size.nz / 2},
                       .seed = seed,
                       .title = type->name,
                       .units = {1, 1, 1}};
    problem.team = team;
    problem.first_row = team ? first_owned_row(size.ny, team->rank, team->size) - 1 : 0;
    problem.rows = rows_held(team, size_rows(size));
    type->define(&problem, arguments);
    if (problem.magnitude > 0 && problem.magnitude < SMALLEST_SCALE)
        fail(EXIT_USAGE,
             "the solution would be at most %g, and in %s it must reach %g; the equation is "
             "linear, so scale the input up",
             problem.magnitude, REAL_NAME, SMALLEST_SCALE);
    return problem;
}

void problem_free(Problem *problem) {
    field_free(&problem->source);
    if (problem->type->release)
        problem->type->release(problem);
    else
        free(problem->details);
}

void values_add(Values *values, const char *name, double value) {
    int count = 0;
    while (count < MAX_VALUES && values->list[count].name)
        count++;
    assert(count < MAX_VALUES);
    values->list[count].name = name;
    values->list[count].value = value;
}

Axis problem_axis(const Problem *problem, int axis) {
    const size_t cells[] = {problem->nx, problem->ny, problem->nz};
    const double starts[] = {problem->x0, problem->y0, problem->z0},
                 steps[] = {problem->dx, problem->dy, problem->dz};
    double *const faces[] = {problem->x_faces, problem->y_faces, problem->z_faces};
    const double before = problem->layout == POINTS ? steps[axis] / 2 : 0;
    return (Axis){cells[axis], starts[axis] - before, (double)cells[axis] * steps[axis],
                  faces[axis]};
}

int problem_field_count(const ProblemType *type) {
    int count = 0;
    while (count < MAX_FIELDS && type->field_names[count])
        count++;
    return count;
}

void problem_use_points(Problem *problem, double spacing) {
    problem->layout = POINTS;
    problem->dx = problem->dy = problem->dz = spacing;
    problem->unknowns = (problem->nx - 2) * (problem->ny - 2) * (problem->nz ? problem->nz - 2 : 1);
}

void problem_use_cells(Problem *problem) {
    problem->layout = CELLS;
    problem->dx = 1 / (double)problem->nx;
    problem->dy = 1 / (double)problem->ny;
    problem->dz = problem->nz ? 1 / (double)problem->nz : 0;
    problem->unknowns = problem->nx * size_rows(problem_size(problem));
}

State start_at_zero(const Problem *problem) {
    return state_of(problem->nz ? field_of_size(problem_size(problem))
                                : field_create(problem->nx, problem->rows));
}

bool is_interior_point(const Problem *problem, int field, size_t j, size_t i) {
    (void)field;
    return j > 0 && j + 1 < problem->ny && i > 0 && i + 1 < problem->nx;
}
