// The true surface within a cut cell: its area, its direction and its distance from the centre.
#include "common/heat/geometry/cutting.h"
#include "common/heat/geometry/outline.h"

// By the divergence theorem, the surface that bounds something within the cell has for its shadow
// along each axis the difference between what the two faces have of it. Returns the staircase's
// area.
static double find_shadows(const Cutting *cutting, const double shares[SIDES],
                           double shadows[AXES]) {
    double staircase = 0;
    for (int a = 0; a < AXES; a++) {
        shadows[a] = (shares[2 * a] - shares[2 * a + 1]) *
                     cell_extent(cutting->mesh, cutting->cell) /
                     width_along(cutting->mesh, cutting->cell, a);
        staircase += fabs(shadows[a]);
    }
    return staircase;
}

static double length_of(const double vector[AXES]) {
    return hypot(hypot(vector[X_AXIS], vector[Y_AXIS]), vector[Z_AXIS]);
}

void find_smooth_share(Cutting *cutting) {
    double shares[SIDES] = {0}, shadows[AXES];
    const Paint own = cutting->pieces[cutting->cut.owner].paint;
    for (const Piece *piece = cutting->pieces; piece < cutting->pieces + cutting->cut.count;
         piece++)
        for (int side = 0; side < SIDES && piece->paint.givers[CONTACT] == own.givers[CONTACT];
             side++)
            shares[side] += piece->apertures[side];
    const double staircase = find_shadows(cutting, shares, shadows);
    cutting->cut.smooth_share = staircase > 0 ? length_of(shadows) / staircase : 1;
}

// How far the surface is from the centre, outwards along the axis that it faces most squarely.
static double distance_outwards(const Cutting *cutting, int axis, double sign) {
    const double centre = centre_of_box(&cutting->box).at[axis],
                 reach = 2 * width_of(cutting->box.of[axis]);
    const Ray ray = cast_ray(cutting, axis, centre - sign * reach, centre + sign * reach);
    double at = -reach, nearest = INFINITY;
    for (int n = 0; n + 1 < ray.count; n++) {
        const int beyond = piece_with(cutting, ray.segments[n + 1].signature);
        at += ray.segments[n].length;
        if (kind_of_piece(cutting, piece_with(cutting, ray.segments[n].signature)) == SOLID &&
            beyond >= 0 && kind_of_piece(cutting, beyond) != SOLID && fabs(at) < fabs(nearest))
            nearest = at;
    }
    return isinf(nearest) ? 0 : nearest;
}

void find_surface(Cutting *cutting) {
    const Model *model = cutting->model;
    InnerSurface *surface = &cutting->cut.surface;
    double most = -1, shadows[AXES];
    for (int p = 0; p < cutting->cut.count; p++)
        if (kind_of_piece(cutting, p) != SOLID && cutting->pieces[p].volume > most)
            most = cutting->pieces[p].volume, surface->part = cutting->pieces[p].paint.part;
    const double staircase = find_shadows(cutting, cutting->cut.open, shadows);
    if (!surface->part || model->parts[surface->part].kind != CONVECTIVE || staircase == 0) {
        surface->part = 0;
        return;
    }
    int axis = 0;
    for (int a = 0; a < AXES; a++) {
        surface->normal[a] = shadows[a] / length_of(shadows);
        if (fabs(shadows[a]) * width_of(cutting->box.of[a]) >
            fabs(shadows[axis]) * width_of(cutting->box.of[axis]))
            axis = a;
    }
    surface->depth =
        fabs(surface->normal[axis]) * distance_outwards(cutting, axis, copysign(1, shadows[axis]));
    surface->point = centre_of_box(&cutting->box);
    for (int a = 0; a < AXES; a++)
        surface->point.at[a] = fmin(fmax(surface->point.at[a] + surface->depth * surface->normal[a],
                                         model->whole.of[a].low),
                                    model->whole.of[a].high);

    const int own = cutting->pieces[cutting->cut.owner].paint.part;
    const bool is_drawn =
        formula_raster(&model->parts[own > surface->part ? own : surface->part].where) != NULL;
    surface->area =
        is_drawn || !model->parts[surface->part].is_smooth
            ? staircase * smooth_share_between(model, own, surface->part, &surface->point)
            : length_of(shadows);
}

// Of the two parts, the later was painted over the other, so the outline is its own.
double smooth_share_between(const Model *model, int solid, int fluid, const Point *point) {
    const Raster *mask = formula_raster(&model->parts[solid > fluid ? solid : fluid].where);
    return mask && model->parts[fluid].is_smooth ? smooth_share_of_outline(mask, point) : 1;
}
