#include "common/heat/geometry/fitted.h"

#include <stdlib.h>

#include "common/harness/base/fail.h"
#include "common/heat/model/material.h"

enum { FEWEST_CELLS = 4 }; // along an axis of the coarsest mesh
static const double PLATE_GROWTH = 1, VOLUME_GROWTH = 1.6;

// Of all the solids, in the middle of the domain.
static double least_diffusivity(const Model *model) {
    const Point middle = centre_of_box(&model->whole);
    double least = INFINITY;
    for (const Part *part = &model->parts[DOMAIN_PART]; part < model->parts + model->part_count;
         part++)
        for (int axis = 0; axis < model->mesh.dimensions && part->sets[CAPACITY]; axis++) {
            const double k = formula_unchecked(
                property_of(part->sets[axis] ? part : &model->parts[DOMAIN_PART], axis), &middle);
            const double capacity =
                formula_unchecked(&part->properties[CAPACITY], &middle) *
                (part->specific_heat.root ? formula_unchecked(&part->specific_heat, &middle) : 1);
            least = k / capacity > 0 ? fmin(least, k / capacity) : least;
        }
    return least;
}

static bool is_insulated(const Model *model, int edge) {
    return model->parts[edge].kind == INSULATED;
}

// The first knot that is not before a place.
static size_t knot_from(const Grading *grading, double at) {
    return marks_before(&(Marks){.at = grading->knots, .count = grading->spans}, at);
}

static void meet_demand(Grading *grading, Demand demand) {
    for (size_t s = knot_from(grading, demand.where.low);
         s < grading->spans && grading->knots[s] < demand.where.high; s++)
        grading->limits[s] = fmin(grading->limits[s], demand.width);
}

// Plane 0 is the low edge, and the last is the high one.
static double plane_at(const FittedMeshes *meshes, int axis, size_t plane) {
    const Marks *planes = &meshes->features[axis].planes;
    const Range whole = meshes->model->whole.of[axis];
    return plane == 0 ? whole.low : plane <= planes->count ? planes->at[plane - 1] : whole.high;
}

// Whether the temperature may bend sharply there, as it does not at an insulated edge.
static bool is_sharp(const FittedMeshes *meshes, int axis, size_t plane) {
    if (plane == 0)
        return !is_insulated(meshes->model, 2 * axis);
    return plane <= meshes->features[axis].planes.count ||
           !is_insulated(meshes->model, 2 * axis + 1);
}

// `layer` is the thinnest that the temperature may form beside a plane.
static Grading grade_axis(const FittedMeshes *meshes, int axis, double layer) {
    const AxisFeatures *features = &meshes->features[axis];
    const Range whole = meshes->model->whole.of[axis];
    Marks knots = {0};
    for (size_t n = 0; n < features->planes.count; n++)
        marks_add(&knots, features->planes.at[n]);
    for (size_t n = 0; n < features->demand_count; n++) {
        marks_add(&knots, features->demands[n].where.low);
        marks_add(&knots, features->demands[n].where.high);
    }
    marks_tidy(&knots, whole, 0);
    Grading grading =
        grading_create(whole.low, knots.at, knots.count, whole.high, width_of(whole) / FEWEST_CELLS,
                       meshes->varying_axes == 3 ? VOLUME_GROWTH : PLATE_GROWTH);
    free(knots.at);

    for (size_t n = 0; n < features->demand_count; n++)
        meet_demand(&grading, features->demands[n]);
    for (size_t plane = 0; plane <= features->planes.count + 1; plane++) {
        const Range span = {plane_at(meshes, axis, plane), plane_at(meshes, axis, plane + 1)};
        double *width = &grading.widths[knot_from(&grading, span.low)];
        meet_demand(&grading, (Demand){.where = span, .width = width_of(span)});
        *width = is_sharp(meshes, axis, plane) ? fmin(*width, layer) : *width;
    }
    grading_smooth(&grading);
    return grading;
}

FittedMeshes fitted_meshes_create(const Model *model, double briefest) {
    FittedMeshes meshes = {.model = model};
    find_features(model, meshes.features);
    // What happens at a plane dies away within the body's thinnest side, or as far as heat has
    // spread.
    double layer = briefest > 0 ? sqrt(least_diffusivity(model) * briefest) : INFINITY;
    for (int a = 0; a < model->mesh.dimensions; a++) {
        meshes.varying_axes += meshes.features[a].varies;
        layer = meshes.features[a].varies ? fmin(layer, width_of(model->whole.of[a])) : layer;
    }
    for (int a = 0; a < model->mesh.dimensions; a++)
        meshes.gradings[a] =
            grade_axis(&meshes, a, fmax(layer, 1e-7 * width_of(model->whole.of[a])));
    return meshes;
}

void fitted_meshes_free(FittedMeshes *meshes) {
    features_free(meshes->features);
    for (int a = 0; a < AXES; a++)
        grading_free(&meshes->gradings[a]);
}

size_t fineness_of(int level) {
    return level == 0 ? 1 : (size_t)(level % 2 ? 2 : 3) << (level - 1) / 2;
}

// The spans of the grading that lie between one plane and the next.
typedef struct {
    size_t first, end;
    double cells; // as the grading counts them
    size_t count; // on this level
} Slab;

static Slab slab_after(const FittedMeshes *meshes, int axis, size_t plane, int level) {
    const Grading *grading = &meshes->gradings[axis];
    Slab slab = {.first = knot_from(grading, plane_at(meshes, axis, plane)),
                 .end = knot_from(grading, plane_at(meshes, axis, plane + 1))};
    for (size_t s = slab.first; s < slab.end; s++)
        slab.cells += grading_cells(grading, s);
    slab.count = (size_t)fmax(1, ceil(slab.cells - 0.3)) * fineness_of(level);
    return slab;
}

static size_t cells_along(const FittedMeshes *meshes, int axis, int level) {
    if (!meshes->features[axis].varies)
        return axis < meshes->model->mesh.dimensions;
    size_t cells = 0;
    for (size_t plane = 0; plane <= meshes->features[axis].planes.count; plane++)
        cells += slab_after(meshes, axis, plane, level).count;
    return cells;
}

Size fitted_size(const FittedMeshes *meshes, int level) {
    return (Size){cells_along(meshes, X_AXIS, level), cells_along(meshes, Y_AXIS, level),
                  cells_along(meshes, Z_AXIS, level)};
}

// Where planes meet, the heat flux is often infinite, and even cells would converge slowly. So the
// cells at a sharp plane shrink as the square of the others, as Chebyshev's points do.
static double crowded(double share, bool at_start, bool at_end) {
    if (at_start && at_end)
        return (1 - cos(PI * share)) / 2;
    return at_start ? 1 - cos(PI * share / 2) : at_end ? sin(PI * share / 2) : share;
}

static Axis fitted_axis(const FittedMeshes *meshes, int axis, int level) {
    const Axis own = meshes->model->mesh.axes[axis];
    Axis made = axis_of_length(cells_along(meshes, axis, level), own.start, own.length);
    if (!meshes->features[axis].varies)
        return made;
    const Grading *grading = &meshes->gradings[axis];
    double *face = made.faces = allocate(made.cells + 1, sizeof *face);
    for (size_t plane = 0; plane <= meshes->features[axis].planes.count; plane++) {
        const Slab slab = slab_after(meshes, axis, plane, level);
        size_t span = slab.first;
        double before = 0; // the cells in the spans before that one
        *face++ = grading->knots[span];
        for (size_t n = 1; n < slab.count; n++) {
            const double wanted =
                slab.cells * crowded((double)n / (double)slab.count, is_sharp(meshes, axis, plane),
                                     is_sharp(meshes, axis, plane + 1));
            while (span + 1 < slab.end && before + grading_cells(grading, span) < wanted)
                before += grading_cells(grading, span++);
            *face++ =
                grading_place(grading, span, (wanted - before) / grading_cells(grading, span));
        }
    }
    *face = own.start + own.length;
    return made;
}

Mesh fitted_mesh(const FittedMeshes *meshes, int level) {
    return mesh_of(fitted_axis(meshes, X_AXIS, level), fitted_axis(meshes, Y_AXIS, level),
                   fitted_axis(meshes, Z_AXIS, level));
}

bool fitted_sees_arrays(const FittedMeshes *meshes, int level) {
    for (int a = 0; a < meshes->model->mesh.dimensions; a++)
        if (cells_along(meshes, a, level) < meshes->features[a].pixels)
            return false;
    return true;
}
