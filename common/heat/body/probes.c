// The temperature at any point. It bends at a face between materials, so we never interpolate
// across one: we find it on the faces and corners of the point's own cell, and interpolate from
// those.
#include <math.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/heat/body/body.h"

static const double TOUCHING =
    1e-6; // of a cell, so that a point typed as on a face counts as on it

typedef struct {
    size_t count;
    Cell list[MOST_AROUND];
} Cells;

// The solid and pinned cells within so many cells of a place, along every axis.
static Cells cells_near(const Problem *problem, Place place, double reach) {
    size_t first[ALL_AXES], last[ALL_AXES];
    for (int axis = 0; axis < ALL_AXES; axis++) {
        first[axis] = (size_t)fmax(place.in[axis] - reach, 0);
        last[axis] = (size_t)fmin(place.in[axis] + reach, (double)cells_along(problem, axis) - 1);
    }
    Cells cells = {0};
    for (size_t k = first[Z_AXIS]; k <= last[Z_AXIS]; k++)
        for (size_t j = first[Y_AXIS]; j <= last[Y_AXIS]; j++)
            for (size_t i = first[X_AXIS]; i <= last[X_AXIS]; i++) {
                const Cell cell = {(k * problem->ny + j) * problem->nx + i, {i, j, k}};
                if (has_temperature(part_at(body_of(problem), cell.at)))
                    cells.list[cells.count++] = cell;
            }
    return cells;
}

// The cells of one kind that hold a place, if only on their rim.
static Cells cells_holding(const Problem *problem, Place place, Kind kind) {
    const Cells near = cells_near(problem, place, TOUCHING);
    Cells cells = {0};
    for (size_t c = 0; c < near.count; c++)
        if (part_at(body_of(problem), near.list[c].at)->kind == kind)
            cells.list[cells.count++] = near.list[c];
    return cells;
}

static double held_at(const Body *body, const Part *part, Place place) {
    return formula_at(&part->temperature, point_in(body, place));
}

// From the middle of one face of a cell to its corner with another. The step is the cell's own,
// from its centre to that other face. Towards a fluid it shrinks with the difference that drives
// it.
static double step_towards(const Body *body, Face face, double from, Field T) {
    return face.part->kind == CONVECTIVE
               ? (face.conductance * (face.temperature - from) + face.flux) / face.half
               : face_temperature(body, face, T) - T.values[face.own];
}

static int side_facing(Cell cell, Place place, int axis) {
    return 2 * axis + (place.in[axis] > (double)cell.index[axis] + 0.5);
}

// Where two sides of a cell meet. Each solid cell round it makes its own estimate, and the better
// conductors have more say. But a fixed temperature that reaches the corner settles the matter.
static double corner_temperature(const Problem *problem, Field T, Cell own, int one, int other) {
    const Body *body = body_of(problem);
    const Place corner = towards(towards(centre_of(own), one), other);
    const int a = one / 2, b = other / 2;
    const Cells cells = cells_holding(problem, corner, SOLID);
    double sum = 0, weights = 0, fixed_sum = 0, fixed = 0;
    for (size_t c = 0; c < cells.count; c++) {
        const Cell cell = cells.list[c];
        if (cells.count == 2 && cell.index[a] != own.index[a] && cell.index[b] != own.index[b])
            continue; // it touches only at the corner
        const Face faces[] = {face_of(problem, cell, side_facing(cell, corner, a)),
                              face_of(problem, cell, side_facing(cell, corner, b))};
        const int last = faces[1].part->kind == CONVECTIVE;
        const double k = sqrt(faces[0].half * faces[1].half);
        const double middle = face_temperature(body, faces[!last], T);
        sum += k * (middle + step_towards(body, faces[last], middle, T));
        weights += k;
        for (int f = 0; f < 2; f++)
            if (faces[f].part->kind == FIXED)
                fixed_sum += held_at(body, faces[f].part, corner), fixed++;
    }
    return fixed > 0 ? fixed_sum / fixed : sum / weights;
}

// The temperatures at the corners of the quarter or the eighth of a cell that holds a place. Bit n
// of an index says that the corner is on the face along axis n, and not level with the centre.
static void find_corners(const Problem *problem, Field T, Cell cell, Place place, double at[8]) {
    const Body *body = body_of(problem);
    const Part *held = NULL;
    Place far = centre_of(cell);
    at[0] = T.values[cell.at];
    for (int a = 0; a < axes_of(problem); a++) {
        const int side = side_facing(cell, place, a);
        const Face face = face_of(problem, cell, side);
        at[1 << a] = face_temperature(body, face, T);
        held = face.part->kind == FIXED ? face.part : held;
        far = towards(far, side);
        for (int b = 0; b < a; b++)
            at[1 << a | 1 << b] =
                corner_temperature(problem, T, cell, side_facing(cell, place, b), side);
    }
    if (problem->nz) // the last follows from the other seven, if the field has no term in x y z
        at[7] =
            held ? held_at(body, held, far) : at[3] + at[5] + at[6] - at[1] - at[2] - at[4] + at[0];
}

double probe_temperature(const Problem *problem, Field T, Place place) {
    const Body *body = body_of(problem);
    const Cells pinned = cells_holding(problem, place, FIXED);
    if (pinned.count > 0)
        return held_at(body, part_at(body, pinned.list[0].at), place);

    const Cell cell = cells_holding(problem, place, SOLID).list[0];
    double at[8] = {0};
    find_corners(problem, T, cell, place, at);
    for (int axis = axes_of(problem) - 1; axis >= 0; axis--) {
        const double out = 2 * fabs(place.in[axis] - centre_of(cell).in[axis]); // from 0 to 1
        for (int n = 0; n < 1 << axis; n++)
            at[n] = (1 - out) * at[n] + out * at[n + (1 << axis)];
    }
    return at[0];
}

// A surface snaps to cells, so a point on it may be left just outside. Moves the point to the
// nearest that has a temperature, and returns false if that is a whole cell away.
static bool snap_to_solid(const Problem *problem, Place *place) {
    const Place from = *place;
    const Cells cells = cells_near(problem, from, 1);
    double nearest = 1;
    for (size_t c = 0; c < cells.count; c++) {
        Place to;
        double distance = 0;
        for (int axis = 0; axis < ALL_AXES; axis++) {
            const double low = (double)cells.list[c].index[axis];
            to.in[axis] = fmin(fmax(from.in[axis], low), low + 1);
            distance = hypot(distance, to.in[axis] - from.in[axis]);
        }
        if (distance < nearest)
            nearest = distance, *place = to;
    }
    return nearest < 1;
}

static Place place_of(const Problem *problem, const Section *probe) {
    Place place = {{0.5, 0.5, 0.5}};
    for (int a = 0; a < axes_of(problem); a++) {
        const Axis axis = body_of(problem)->axes[a];
        const double coordinate = constant_of(&probe->entries[KEY_X + a]),
                     cells = (double)axis.cells;
        place.in[a] = axis_index(axis, coordinate);
        blame(probe->path, probe->line);
        if (fabs(place.in[a] - cells / 2) >= (cells + TOUCHING) / 2)
            fail(EXIT_USAGE,
                 "probe %s, at %c = %.10g, is outside the domain, where that runs from %.10g to "
                 "%.10g",
                 probe->name, "xyz"[a], coordinate, axis.start, axis_at(axis, cells));
    }
    return place;
}

void place_probes(const Problem *problem, Body *body) {
    for (int p = 0; p < body->description->probe_count; p++) {
        const Section *probe = &body->description->probes[p];
        body->probes[p].place = place_of(problem, probe);
        if (!snap_to_solid(problem, &body->probes[p].place))
            fail(EXIT_USAGE,
                 "probe %s lies in a cell of a void or a fluid, which has no temperature to find; "
                 "move it onto the solid",
                 probe->name);
        blame(NULL, 0);
        body->probes[p].name = strdup(formatted("probe.%s", probe->name));
    }
}
