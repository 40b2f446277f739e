// What lies beyond each face of a solid cell, and how well heat gets there.
#include "common/harness/base/fail.h"
#include "common/heat/body/body.h"

static double in_series(double a, double b) {
    return a * b / (a + b);
}

static double film_at(const Formula *h, Point point) {
    const double value = formula_at(h, point);
    if (value >= 0)
        return value;
    blame(h->entry->path, h->entry->line);
    fail(EXIT_USAGE, "h is %g at %s; it cannot be negative", value,
         point_text(point, h->entry->has_z));
}

// For a unit of area, from a cell's centre to either of its faces along an axis.
static double half_of(const Body *body, Cell cell, int axis) {
    return 2 * body->conductivity[axis].values[cell.at] /
           axis_width(body->axes[axis], cell.index[axis]);
}

static double area_of(const Body *body, Cell cell, int side) {
    const int one = (side / 2 + 1) % ALL_AXES, other = (side / 2 + 2) % ALL_AXES;
    return axis_width(body->axes[one], cell.index[one]) *
           axis_width(body->axes[other], cell.index[other]) *
           ring_at(body, towards(centre_of(cell), side));
}

Face face_of(const Problem *problem, Cell cell, int side) {
    const Body *body = body_of(problem);
    const Cell beyond = cell_beyond(problem, cell, side);
    Face face = {.part = is_on_edge(problem, cell, side) ? &body->parts[side]
                                                         : part_at(body, beyond.at),
                 .own = cell.at,
                 .beyond = beyond.at,
                 .area = area_of(body, cell, side),
                 .half = half_of(body, cell, side / 2),
                 .share = 1,
                 .flux_share = 1};
    if (face.part->kind == SOLID) {
        face.conductance = in_series(face.half, half_of(body, beyond, side / 2));
        return face;
    }
    const Point middle = point_in(body, towards(centre_of(cell), side));
    if (face.part->kind == FIXED)
        face.conductance = face.half;
    if (face.part->kind == CONVECTIVE) {
        if (face.part->is_smooth)
            face.share = true_surface_share(problem, cell, side);
        const double film = face.share * film_at(&face.part->h, middle);
        face.conductance = in_series(face.half, film);
        face.flux_share = face.half / (face.half + film);
    }
    load_face(&face, middle);
    return face;
}

void load_face(Face *face, Point middle) {
    face->flux = formula_at(&face->part->flux, middle) * face->flux_share;
    face->temperature = formula_at(&face->part->temperature, middle);
}

double face_inflow(const Body *body, Face face, Field T) {
    const bool is_solid = face.part->kind == SOLID;
    const double beyond = is_solid ? T.values[face.beyond] : face.temperature;
    const double last_digits =
        (is_solid ? remainder_at(body, face.beyond) : 0) - remainder_at(body, face.own);
    return face.conductance * ((beyond - T.values[face.own]) + last_digits) + face.flux;
}

// Whatever crosses the face goes on through half of the cell.
double face_temperature(const Body *body, Face face, Field T) {
    return face.part->kind == FIXED ? face.temperature
                                    : T.values[face.own] + face_inflow(body, face, T) / face.half;
}

bool is_inside_solid(const Problem *problem, Cell cell) {
    const real *k = body_of(problem)->conductivity[X_AXIS].values;
    for (int side = 0; side < 2 * axes_of(problem); side++)
        if (is_on_edge(problem, cell, side) || k[cell_beyond(problem, cell, side).at] == 0)
            return false;
    return true;
}
