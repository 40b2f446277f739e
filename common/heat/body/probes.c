// The temperature at any point. It bends at an interface, so we never interpolate across one. Among
// whole cells we find it on the faces and corners of the point's own cell, and interpolate from
// those. Among cut ones we fit a plane to the unknowns of the point's own material.
#include <math.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/dense.h"
#include "common/heat/body/body.h"

static const double TOUCHING =
    1e-6; // of a cell, so that a point typed as on a face counts as on it

// A point, counted in cells from the domain's lowest corner.
typedef struct {
    double in[AXES];
} Place;

typedef struct {
    size_t count;
    Cell list[1 << AXES];
} Cells;

static Place place_of(const Mesh *mesh, const Point *point) {
    Place place = {{0.5, 0.5, 0.5}};
    for (int a = 0; a < mesh->dimensions; a++)
        place.in[a] =
            fmin(fmax(axis_index(mesh->axes[a], point->at[a]), 0), (double)mesh->axes[a].cells);
    return place;
}

static Cell cell_holding(const Mesh *mesh, Place place, double offset) {
    size_t at = 0;
    for (int a = 0; a < AXES; a++)
        at += stride_along(mesh, a) *
              (size_t)fmin(fmax(place.in[a] + offset, 0), (double)mesh->axes[a].cells - 1);
    return cell_at(mesh, at);
}

// The cells of one kind that hold a place, if only on their rim.
static Cells cells_holding(const Body *body, Place place, Kind kind) {
    const Mesh *mesh = &body->mesh;
    const Cell first = cell_holding(mesh, place, -TOUCHING),
               last = cell_holding(mesh, place, TOUCHING);
    Cells cells = {0};
    for (size_t k = first.index[Z_AXIS]; k <= last.index[Z_AXIS]; k++)
        for (size_t j = first.index[Y_AXIS]; j <= last.index[Y_AXIS]; j++)
            for (size_t i = first.index[X_AXIS]; i <= last.index[X_AXIS]; i++) {
                const Cell cell = {
                    k * stride_along(mesh, Z_AXIS) + j * stride_along(mesh, Y_AXIS) + i, {i, j, k}};
                if (part_at(body, cell.at)->kind == kind)
                    cells.list[cells.count++] = cell;
            }
    return cells;
}

static double held_at(const Body *body, const Part *part, Point point) {
    point = at_present(body, point, 0);
    return formula_at(&part->temperature, &point);
}

static Face loaded_face(const Body *body, Field T, Cell cell, int side) {
    Face face = face_of(body, cell, side);
    if (face.part->kind != SOLID && face.part->kind != INSULATED)
        load_face(body, &face, side, T.values[cell.at]);
    return face;
}

// From the middle of one face of a cell to its corner with another. The step is the cell's own,
// from its centre to that other face. Towards a fluid it shrinks with the difference that drives
// it.
static double step_towards(const Body *body, const Face *face, double from, Field T) {
    return face->part->kind == CONVECTIVE
               ? (face->conductance * (face->temperature - from) + face->flux) * face->resistance
               : face_temperature(body, face, T) - T.values[face->own];
}

static int side_facing(Cell cell, Place place, int axis) {
    return 2 * axis + (place.in[axis] > (double)cell.index[axis] + 0.5);
}

static bool is_in_contact(const Body *body, Cell own, Cell other) {
    const Paint *paints = body->shapes.paints;
    return paints[own.at].givers[CONTACT] != paints[other.at].givers[CONTACT] &&
           body->contact.values[own.at] + body->contact.values[other.at] > 0;
}

// Where two sides of a cell meet. Each solid cell round it makes its own estimate, and the better
// conductors have more say. But a fixed temperature that reaches the corner settles the matter.
static double corner_temperature(const Body *body, Field T, Cell own, int one, int other) {
    const int a = one / 2, b = other / 2;
    Point point = centre_of(&body->mesh, own);
    point.at[a] = face_coordinate(&body->mesh, own, one);
    point.at[b] = face_coordinate(&body->mesh, own, other);
    const Place corner = place_of(&body->mesh, &point);
    const Cells cells = cells_holding(body, corner, SOLID);
    double sum = 0, weights = 0, fixed_sum = 0, fixed = 0;
    for (size_t c = 0; c < cells.count; c++) {
        const Cell cell = cells.list[c];
        const bool touches_only_there =
            cells.count == 2 && cell.index[a] != own.index[a] && cell.index[b] != own.index[b];
        if (touches_only_there || is_in_contact(body, own, cell))
            continue;
        const Face faces[] = {loaded_face(body, T, cell, side_facing(cell, corner, a)),
                              loaded_face(body, T, cell, side_facing(cell, corner, b))};
        const int last = faces[1].part->kind == CONVECTIVE;
        const double k = 1 / sqrt(faces[0].resistance * faces[1].resistance);
        const double middle = face_temperature(body, &faces[!last], T);
        sum += k * (middle + step_towards(body, &faces[last], middle, T));
        weights += k;
        for (int f = 0; f < 2; f++)
            if (faces[f].part->kind == FIXED && faces[f].contact == 0)
                fixed_sum += held_at(body, faces[f].part, point), fixed++;
    }
    return fixed > 0 ? fixed_sum / fixed : sum / weights;
}

// The temperatures at the corners of the quarter or the eighth of a cell that holds a place. Bit n
// of an index says that the corner is on the face along axis n, and not level with the centre.
static void find_corners(const Body *body, Field T, Cell cell, Place place, double at[8]) {
    const Part *held = NULL;
    Point far = centre_of(&body->mesh, cell);
    at[0] = T.values[cell.at];
    for (int a = 0; a < body->mesh.dimensions; a++) {
        const int side = side_facing(cell, place, a);
        const Face face = loaded_face(body, T, cell, side);
        at[1 << a] = face_temperature(body, &face, T);
        held = face.part->kind == FIXED && face.contact == 0 ? face.part : held;
        far.at[a] = face.middle.at[a];
        for (int b = 0; b < a; b++)
            at[1 << a | 1 << b] =
                corner_temperature(body, T, cell, side_facing(cell, place, b), side);
    }
    if (body->mesh.dimensions ==
        3) // the last follows from the other seven, if the field has no term in x y z
        at[7] =
            held ? held_at(body, held, far) : at[3] + at[5] + at[6] - at[1] - at[2] - at[4] + at[0];
}

double temperature_in_cell(const Body *body, Field T, Cell cell, const Point *point) {
    const Place place = place_of(&body->mesh, point);
    double at[8] = {0};
    find_corners(body, T, cell, place, at);
    for (int axis = AXES - 1; axis >= 0; axis--) {
        // From 0 at the centre to 1 at the face. Through a plate it is 0.
        const double out = 2 * fabs(place.in[axis] - ((double)cell.index[axis] + 0.5));
        for (int n = 0; n < 1 << axis; n++)
            at[n] = (1 - out) * at[n] + out * at[n + (1 << axis)];
    }
    return at[0];
}

static double among_whole_cells(const Body *body, Field T, const Point *point, Place place) {
    const Cells fixed = cells_holding(body, place, FIXED),
                solid = cells_holding(body, place, SOLID);
    if (fixed.count > 0)
        return held_at(body, part_at(body, fixed.list[0].at), *point);
    if (solid.count == 0)
        return NAN;
    Cell cell = solid.list[0];
    for (size_t c = 1; c < solid.count && body->contact.values; c++) // the two sides differ
        if (body->shapes.paints[solid.list[c].at].part == paint_at(body->model, point).part)
            cell = solid.list[c];
    return temperature_in_cell(body, T, cell, point);
}

// Two points are in one field if the same formula gives their conductivity, on the same branch.
static uint64_t conductor_at(const Model *model, Paint paint, const Point *point) {
    uint64_t hash = paint.givers[CONTACT];
    for (int axis = 0; axis < model->mesh.dimensions; axis++)
        hash = mixed(mixed(hash, paint.givers[axis]),
                     formula_branch(property_of(&model->parts[paint.givers[axis]], axis), point,
                                    USES_TEMPERATURE));
    return hash;
}

// By least squares, with the nearest unknowns counting the most. NaN if there are none.
static double fitted_plane(const Body *body, Field T, const Point *point, Cell cell,
                           const uint64_t *conductor) {
    enum { TERMS = 1 + AXES };
    double normal[TERMS * TERMS] = {0}, right[TERMS] = {0};
    size_t around[MOST_AROUND];
    for (int n = cells_around(&body->mesh, cell, 2, around) - 1; n >= 0; n--) {
        const CutCell *cut = cut_at(&body->shapes, around[n]);
        const Point centre = centre_of(&body->mesh, cell_at(&body->mesh, around[n]));
        if (!is_solid(body, around[n]) ||
            (conductor &&
             *conductor != conductor_at(body->model, body->shapes.paints[around[n]],
                                        cut ? &cut->pieces[cut->owner].point : &centre)))
            continue;
        double terms[TERMS] = {1}, squares = 0;
        for (int a = 0; a < body->mesh.dimensions; a++) {
            terms[1 + a] = (centre.at[a] - point->at[a]) / width_along(&body->mesh, cell, a);
            squares += terms[1 + a] * terms[1 + a];
        }
        const double weight =
            pow(0.25 + squares, -3) * (cut ? 0.02 + cut->pieces[cut->owner].volume : 1);
        for (int r = 0; r < TERMS; r++) {
            right[r] += weight * terms[r] * T.values[around[n]];
            for (int c = 0; c < TERMS; c++)
                normal[r * TERMS + c] += weight * terms[r] * terms[c];
        }
    }
    if (normal[0] == 0)
        return NAN;
    for (int r = 1; r < TERMS; r++) // a slope that the unknowns say nothing of is taken as none
        normal[r * TERMS + r] += 1e-7 * normal[0];
    solve_dense(normal, right, TERMS, 1);
    return right[0];
}

static double among_cut_cells(const Body *body, Field T, const Point *point, Cell cell) {
    const Model *model = body->model;
    const Paint paint = paint_at(model, point);
    if (kind_under(model, paint) == FIXED)
        return held_at(body, &model->parts[paint.part], *point);
    const uint64_t conductor = conductor_at(model, paint, point);
    const double own = fitted_plane(body, T, point, cell, &conductor);
    if (isnan(own) && part_at(body, cell.at)->kind == FIXED)
        return held_at(body, part_at(body, cell.at), *point);
    return isnan(own) ? fitted_plane(body, T, point, cell, NULL) : own;
}

bool is_near_a_cut(const Body *body, Cell cell) {
    size_t around[MOST_AROUND];
    for (int n = body->shapes.cut_count ? cells_around(&body->mesh, cell, 1, around) - 1 : -1;
         n >= 0; n--)
        if (cut_at(&body->shapes, around[n]))
            return true;
    return false;
}

double temperature_at(const Body *body, Field T, const Point *point) {
    const Place place = place_of(&body->mesh, point);
    const Cell cell = cell_holding(&body->mesh, place, 0);
    return is_near_a_cut(body, cell) ? among_cut_cells(body, T, point, cell)
                                     : among_whole_cells(body, T, point, place);
}

static bool is_same_mesh(const Mesh *a, const Mesh *b) {
    for (int axis = 0; axis < AXES; axis++)
        if (a->axes[axis].cells != b->axes[axis].cells ||
            a->axes[axis].faces != b->axes[axis].faces)
            return false;
    return true;
}

Field temperatures_on(const Mesh *mesh, const Body *body, Field T) {
    const Field shown = field_of_size(mesh_size(mesh));
    const bool is_own = is_same_mesh(mesh, &body->mesh);
    ON_ALL_CORES((is_own ? 1 : 50) * field_count(shown))
    FOR_EACH_CELL (cell, mesh, 0, rows_in(mesh)) {
        const CutCell *cut = is_own ? cut_at(&body->shapes, cell.at) : NULL;
        if (is_own && (!cut || cut->centre_is_owners)) {
            shown.values[cell.at] =
                has_temperature(part_at(body, cell.at)) ? T.values[cell.at] : NAN;
            continue;
        }
        const Point centre = centre_of(mesh, cell);
        const size_t holder = cell_holding(&body->mesh, place_of(&body->mesh, &centre), 0).at;
        const bool is_there =
            has_temperature(&body->model->parts[paint_at(body->model, &centre).part]) &&
            body->shapes.paints[holder].part != HOLE;
        shown.values[cell.at] = is_there ? temperature_at(body, T, &centre) : NAN;
    }
    return shown;
}

// The mean of what enters by the low side of a cell and leaves by the high one.
static double flux_through(const Body *body, Field T, Cell cell, int axis) {
    const Face low = loaded_face(body, T, cell, 2 * axis),
               high = loaded_face(body, T, cell, 2 * axis + 1);
    const double area = low.area + high.area;
    if (cut_at(&body->shapes, cell.at))
        return ratio_or_zero(
            low.area * face_inflow(body, &low, T) - high.area * face_inflow(body, &high, T), area);
    return (face_inflow(body, &low, T) - face_inflow(body, &high, T)) / 2;
}

void annotate_view(View *view, const Mesh *mesh, const Body *body, Field T) {
    view->material = field_of_size(mesh_size(mesh));
    for (int axis = 0; axis < mesh->dimensions; axis++)
        view->heat_flux[axis] = field_of_size(mesh_size(mesh));
    ON_ALL_CORES(50 * cells_in_mesh(mesh))
    FOR_EACH_CELL (cell, mesh, 0, rows_in(mesh)) {
        const Point centre = centre_of(mesh, cell);
        const Cell holder = cell_holding(&body->mesh, place_of(&body->mesh, &centre), 0);
        const int owner = body->shapes.paints[holder.at].part;
        const int part = cut_at(&body->shapes, holder.at) && owner != HOLE
                             ? paint_at(body->model, &centre).part
                             : owner;
        view->material.values[cell.at] = part == HOLE ? -1 : part - DOMAIN_PART;
        for (int axis = 0; axis < mesh->dimensions && is_solid(body, holder.at) &&
                           body->model->parts[part].kind == SOLID;
             axis++)
            view->heat_flux[axis].values[cell.at] = flux_through(body, T, holder, axis);
    }
}
