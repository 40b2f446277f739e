#include "reference_cpu/pressure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"

// Between walls the modes are cosines. On a ring they are Hartley's, a cosine plus a sine.
static double mode_at(const Fluid *fluid, size_t n, size_t mode, size_t i) {
    if (fluid->enclosure != PERIODIC)
        return sqrt((mode ? 2.0 : 1.0) / (double)n) *
               cos(PI * (double)(mode * (2 * i + 1) % (4 * n)) / (double)(2 * n));
    const double angle = 2 * PI * (double)(mode * i % n) / (double)n;
    return (cos(angle) + sin(angle)) / sqrt((double)n);
}

static double eigenvalue(const Fluid *fluid, Axis axis, size_t mode) {
    const double half_angle =
        (fluid->enclosure == PERIODIC ? PI : PI / 2) * (double)mode / (double)axis.cells;
    return -pow(2 * sin(half_angle) / axis.spacing, 2);
}

// Transforms along the axis that runs slowest, and leaves that running fastest.
static void transform(const Problem *problem, double *values, int axis, bool to_modes) {
    const size_t n = problem->mesh.axes[axis].cells, lines = problem->unknowns / n;
    double *matrix = allocate(n * n, sizeof *matrix);
    double *results = allocate_cells(n * lines, sizeof *results);
    ON_ALL_CORES(n * n)
    for (size_t from = 0; from < n; from++)
        for (size_t to = 0; to < n; to++)
            matrix[from * n + to] =
                mode_at(fluid_of(problem), n, to_modes ? to : from, to_modes ? from : to);
    ON_ALL_CORES(n * n * lines / 16)
    for (size_t line = 0; line < lines; line++)
        for (size_t from = 0; from < n; from++) {
            const double value = values[from * lines + line];
            for (size_t to = 0; to < n; to++)
                results[line * n + to] += value * matrix[from * n + to];
        }
    memcpy(values, results, n * lines * sizeof *values);
    free(matrix);
    free(results);
}

void solve_for_potential(const Problem *problem, double *f) {
    const Fluid *fluid = fluid_of(problem);
    const Axis *axes = problem->mesh.axes;
    for (int axis = fluid->axes - 1; axis >= 0; axis--)
        transform(problem, f, axis, true);
    ON_ALL_CORES(problem->unknowns)
    for (size_t row = 0; row < problem->unknowns / problem->nx; row++) {
        const double across = eigenvalue(fluid, axes[Y_AXIS], row % problem->ny) +
                              eigenvalue(fluid, axes[Z_AXIS], row / problem->ny);
        for (size_t i = 0; i < problem->nx; i++)
            f[row * problem->nx + i] = ratio_or_zero(f[row * problem->nx + i],
                                                     across + eigenvalue(fluid, axes[X_AXIS], i));
    }
    for (int axis = fluid->axes - 1; axis >= 0; axis--)
        transform(problem, f, axis, false);
}
