// `obstacle`: fluid in a channel, which meets Schäfer and Turek's cylinder or the dark part of a
// picture. The obstacle is one unit high, and the mean speed of the inflow is 1.
#include <math.h>
#include <stdlib.h>

#include "common/harness/base/fail.h"
#include "common/harness/formats/pixels.h"
#include "common/harness/problems/fluid.h"

enum { MOST_PIXELS = 1 << 26, USUAL_ROWS = 41, USUAL_PICTURE_CELLS = 16384 };
static const double CHANNEL[AXES] = {22, 4.1, 1}, CYLINDER_X = 2, CYLINDER_Y = 2;

static const Flag flags[] = {
    {"--obstacle", "FILE.png", "the whole channel, with the obstacle dark (default: a cylinder)"},
    REYNOLDS_FLAG,
    END_FLAG,
    STEP_FLAG,
    EVERY_FLAG,
    {0},
};

static Size default_size(const Arguments *arguments) {
    const char *path = argument_text(arguments, "--obstacle");
    if (!path)
        return (Size){(size_t)round(USUAL_ROWS * CHANNEL[X_AXIS] / CHANNEL[Y_AXIS]), USUAL_ROWS, 0};
    Field picture = read_png(path, MOST_PIXELS);
    const double scale = fmin(1, sqrt(USUAL_PICTURE_CELLS / (double)field_count(picture)));
    const Size size = {(size_t)fmax(round(scale * (double)picture.nx), 2),
                       (size_t)fmax(round(scale * (double)picture.ny), 2), 0};
    field_free(&picture);
    return size;
}

// The inlet and the outlet stay open, however coarse the grid.
static void draw_cylinder(unsigned char *solid, const Problem *problem) {
    for (size_t j = 0; j < problem->ny; j++)
        for (size_t i = 1; i + 1 < problem->nx; i++)
            solid[j * problem->nx + i] = hypot(((double)i + 0.5) * problem->dx - CYLINDER_X,
                                               ((double)j + 0.5) * problem->dy - CYLINDER_Y) < 0.5;
}

// A cell is solid if the pixel under its middle is dark. Gives the channel's lengths.
static void draw_picture(unsigned char *solid, Size size, const char *path, double lengths[AXES]) {
    Field picture = read_png(path, MOST_PIXELS);
    size_t lowest = size.ny, highest = 0;
    for (size_t j = 0; j < size.ny; j++)
        for (size_t i = 0; i < size.nx; i++) {
            const size_t row = (2 * j + 1) * picture.ny / (2 * size.ny);
            const size_t column = (2 * i + 1) * picture.nx / (2 * size.nx);
            if (AT(picture, row, column) >= 0.5)
                continue;
            if (i == 0 || i + 1 == size.nx)
                fail(EXIT_USAGE,
                     "%s is dark at its %s edge, where the fluid must %s; draw a dark shape on a "
                     "light ground, clear of both ends",
                     path, i == 0 ? "left" : "right", i == 0 ? "come in" : "leave");
            solid[j * size.nx + i] = true;
            lowest = j < lowest ? j : lowest, highest = j;
        }
    if (lowest > highest)
        fail(EXIT_USAGE,
             "no cell of %s is dark in %s; draw a darker or a thicker shape, or raise --size",
             size_text(size), path);
    lengths[Y_AXIS] = (double)size.ny / (double)(highest - lowest + 1);
    lengths[X_AXIS] = lengths[Y_AXIS] * (double)picture.nx / (double)picture.ny;
    field_free(&picture);
}

// A flood fill from the inlet. Pockets that it never reaches become solid.
static bool has_way_through(unsigned char *solid, Size size) {
    const size_t count = size.nx * size.ny;
    size_t *reached = allocate(count, sizeof *reached), listed = 1;
    bool *is_wet = allocate(count, sizeof *is_wet);
    is_wet[0] = true;
    for (size_t next = 0; next < listed; next++) {
        const size_t at = reached[next], i = at % size.nx;
        const size_t neighbours[] = {i > 0 ? at - 1 : at, i + 1 < size.nx ? at + 1 : at,
                                     at >= size.nx ? at - size.nx : at,
                                     at + size.nx < count ? at + size.nx : at};
        for (size_t n = 0; n < COUNT_OF(neighbours); n++)
            if (!solid[neighbours[n]] && !is_wet[neighbours[n]])
                is_wet[reached[listed++] = neighbours[n]] = true;
    }
    for (size_t at = 0; at < count; at++)
        solid[at] = !is_wet[at];
    free(reached);
    free(is_wet);
    return !solid[count - 1];
}

static void define(Problem *problem, const Arguments *arguments) {
    const char *path = argument_text(arguments, "--obstacle");
    const Size size = problem_size(problem);
    unsigned char *solid = allocate(size.nx * size.ny, 1);
    double lengths[AXES] = {CHANNEL[X_AXIS], CHANNEL[Y_AXIS], 1};
    if (path)
        draw_picture(solid, size, path, lengths);
    if (path && !has_way_through(solid, size))
        fail(EXIT_USAGE, "%s leaves no way through on a grid of %s; widen a gap, or raise --size",
             path, size_text(size));
    Fluid *fluid = fluid_define(problem, arguments, lengths, 100);
    if (!path)
        draw_cylinder(solid, problem);
    fluid->enclosure = IN_A_CHANNEL;
    fluid->viscosity = 1 / positive_argument(arguments, "--reynolds", 100);
    fluid->solid = solid;
    fluid->speed = 1.5;
    problem->evolution->names[DRAG] = "drag";
    problem->evolution->names[LIFT] = "lift";
    fluid_finish(problem);
}

// The parabola of a channel with nothing in it, and a small swerve, without which a symmetric
// obstacle's wake would stay symmetric for a long time. The swerve moves no fluid in or out.
static State start(const Problem *problem) {
    const State state = fluid_start(problem);
    const double SWERVE = 0.1;
    for (size_t j = 0; j < problem->ny; j++)
        for (size_t i = 0; i <= problem->nx; i++) {
            const double y = ((double)j + 0.5) / (double)problem->ny;
            AT(state.u, j, i) = (real)(6 * y * (1 - y));
            if (j > 0 && i < problem->nx)
                AT(state.v, j, i) = (real)(SWERVE * sin(40 * (double)i / (double)problem->nx));
        }
    return state;
}

// As much must cross each column of faces as comes in. The outlet follows the column before it, and
// no projection can mend a difference between the outlet and the inlet.
static void settle(const Problem *problem, State *state) {
    for (size_t i = 1; i <= problem->nx; i++) {
        double excess = 0;
        for (size_t j = 0; j < problem->ny; j++)
            excess += AT(state->u, j, i) - AT(state->u, j, 0);
        for (size_t j = 0; j < problem->ny; j++)
            AT(state->u, j, i) -= (real)(excess / (double)problem->ny);
    }
}

// Over the last quarter of the run. The lift rises through its mean once in each period.
static Values values(const Problem *problem, const State *state) {
    const double FAINTEST_SWING = 1e-3;
    const Moment *end = problem->evolution->moments + problem->evolution->count, *first = end - 1;
    while (first > problem->evolution->moments && first[-1].time >= 0.75 * end[-1].time)
        first--;
    double drag = -INFINITY, highest = -INFINITY, lowest = INFINITY;
    for (const Moment *m = first; m < end; m++) {
        drag = fmax(drag, m->quantities[DRAG]);
        highest = fmax(highest, m->quantities[LIFT]);
        lowest = fmin(lowest, m->quantities[LIFT]);
    }
    double earliest = NAN, latest = NAN, periods = -1;
    for (const Moment *m = first; m + 1 < end; m++) {
        const double below = (highest + lowest) / 2 - m[0].quantities[LIFT];
        const double rise = m[1].quantities[LIFT] - m[0].quantities[LIFT];
        if (below > 0 && rise >= below) {
            latest = m[0].time + (m[1].time - m[0].time) * below / rise;
            earliest = ++periods == 0 ? latest : earliest;
        }
    }
    Values found = fluid_values(problem, state);
    values_add(&found, "drag", drag);
    values_add(&found, "lift", highest);
    if (periods >= 1 && highest - lowest > FAINTEST_SWING)
        values_add(&found, "strouhal", periods / (latest - earliest));
    else
        values_add_none(&found, "strouhal", "no vortices were shed in the last quarter of the run");
    return found;
}

const ProblemType obstacle = {
    .name = "obstacle",
    .summary = "vortices shed from a cylinder or a picture (Reynolds number 100, to time 100)",
    FLUID_PROBLEM,
    .field_names = {"u", "v", "p", "w"},
    .main_field = PRESSURE_FIELD,
    .default_side = 64,
    .smallest_side = 2,
    .sized_by = "--obstacle",
    .default_size = default_size,
    .flags = flags,
    .define = define,
    .start = start,
    .settle = settle,
    .values = values,
    .view = vorticity_view,
};
