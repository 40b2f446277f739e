#include "common/harness/problems/problem.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "common/harness/base/fail.h"
#include "common/harness/problems/evolution.h"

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
                       .units = {1, 1, 1, 1, 1}};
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
    if (problem->evolution)
        free(problem->evolution->moments);
    free(problem->evolution);
    if (problem->type->release)
        problem->type->release(problem);
    else
        free(problem->details);
}

static Value *next_value(Values *values) {
    int count = 0;
    while (count < MAX_VALUES && values->list[count].name)
        count++;
    assert(count < MAX_VALUES);
    return &values->list[count];
}

void values_add(Values *values, const char *name, double value) {
    *next_value(values) = (Value){name, value};
}

void values_add_none(Values *values, const char *name, const char *why) {
    *next_value(values) = (Value){name, NAN, .why_null = why};
}

int problem_field_count(const ProblemType *type, Size size) {
    int count = 0;
    while (count < MAX_FIELDS && type->field_names[count])
        count++;
    return count - (type->has_volume_field && !size.nz);
}

void problem_use_mesh(Problem *problem, Mesh mesh) {
    const Size size = mesh_size(&mesh);
    problem->layout = CELLS;
    problem->mesh = mesh;
    problem->nx = size.nx, problem->ny = size.ny, problem->nz = size.nz;
    problem->dx = mesh.axes[X_AXIS].spacing, problem->dy = mesh.axes[Y_AXIS].spacing;
    problem->unknowns = size.nx * size_rows(size);
}

static Mesh cubes_from(const Problem *problem, double start, double side) {
    return mesh_of(axis_of_spacing(problem->nx, start, side),
                   axis_of_spacing(problem->ny, start, side),
                   axis_of_spacing(problem->nz, start, side));
}

void problem_use_points(Problem *problem, double spacing) {
    problem_use_mesh(problem, cubes_from(problem, -spacing / 2, spacing));
    problem->layout = POINTS;
    problem->unknowns = (problem->nx - 2) * (problem->ny - 2) * (problem->nz ? problem->nz - 2 : 1);
}

void problem_use_cubes(Problem *problem, double side) {
    problem_use_mesh(problem, cubes_from(problem, 0, side));
}

void problem_use_cells(Problem *problem) {
    problem_use_mesh(problem,
                     mesh_of(axis_of_length(problem->nx, 0, 1), axis_of_length(problem->ny, 0, 1),
                             axis_of_length(problem->nz, 0, 1)));
}

State start_at_zero(const Problem *problem) {
    return state_of(problem->nz ? field_of_size(problem_size(problem))
                                : field_create(problem->nx, problem->rows));
}

bool is_interior_point(const Problem *problem, int field, size_t j, size_t i) {
    (void)field;
    return j > 0 && j + 1 < problem->ny && i > 0 && i + 1 < problem->nx;
}
