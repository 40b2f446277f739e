// Take a small piece of a curved surface, and its shadow along each axis. Its staircase has as much
// area as the shadows together, however small the steps. The piece itself has only the root of the
// sum of their squares.
#include <math.h>

#include "common/heat/body/body.h"

enum { HALVINGS = 30 };
static const double ASIDE = 1e-3; // of a cell

// A picture's outline is itself a staircase of pixels, so it is averaged over a few of them: by a
// bell curve with this standard deviation. A volume has far more voxels within the same distance.
static const double BLUR = 3, BLUR_IN_A_VOLUME = 1.5;

typedef struct {
    double along[ALL_AXES];
} Shadows;

// Where the outline crosses the way from a place to the same place in the next cell. Returns false
// if it does not.
static bool find_crossing(const Body *body, const Brush *brush, Place from, int side,
                          Spot *crossing) {
    const bool starts_inside = covers(brush, spot_in(body, from));
    Place to = towards(towards(from, side), side);
    if (covers(brush, spot_in(body, to)) == starts_inside)
        return false;
    for (int n = 0; n < HALVINGS; n++) {
        Place middle = from;
        middle.in[side / 2] = (from.in[side / 2] + to.in[side / 2]) / 2;
        *crossing = spot_in(body, middle);
        *(covers(brush, *crossing) == starts_inside ? &from : &to) = middle;
    }
    return true;
}

// For a unit of shadow on the face itself, the others are the surface's slopes.
static Shadows shadows_of_formula(const Problem *problem, const Brush *brush, Cell cell, int side) {
    const int across = side / 2;
    Shadows shadows = {{0}};
    shadows.along[across] = 1;
    for (int axis = 0; axis < axes_of(problem); axis++) {
        Place before = centre_of(cell), after = before;
        before.in[axis] -= ASIDE, after.in[axis] += ASIDE;
        Spot a, b;
        if (axis != across && find_crossing(body_of(problem), brush, before, side, &a) &&
            find_crossing(body_of(problem), brush, after, side, &b))
            shadows.along[axis] = fabs((b.point.at[across] - a.point.at[across]) /
                                       (b.point.at[axis] - a.point.at[axis]));
    }
    return shadows;
}

// The pixels near a point, along one axis.
typedef struct {
    double middle;
    size_t first, last, stride;
} Window;

// Adds those of a pixel's three low faces that lie on the outline, each by the bell curve.
static void add_outline(Shadows *shadows, Mask mask, const Window windows[ALL_AXES],
                        const size_t pixel[ALL_AXES], double blur) {
    const size_t at = pixel[X_AXIS] + pixel[Y_AXIS] * windows[Y_AXIS].stride +
                      pixel[Z_AXIS] * windows[Z_AXIS].stride;
    for (int axis = 0; axis < ALL_AXES; axis++) {
        if (pixel[axis] == 0 || mask_has(mask, at) == mask_has(mask, at - windows[axis].stride))
            continue;
        double squares = 0;
        for (int a = 0; a < ALL_AXES; a++)
            squares += pow((double)pixel[a] + (a == axis ? 0 : 0.5) - windows[a].middle, 2);
        shadows->along[axis] += exp(-squares / (2 * blur * blur));
    }
}

static Shadows shadows_of_mask(const Problem *problem, const Brush *brush, Cell cell, int side) {
    const Body *body = body_of(problem);
    const Size size = brush->mask.size;
    const size_t pixels[ALL_AXES] = {size.nx, size.ny, size.nz ? size.nz : 1};
    const double blur = size.nz ? BLUR_IN_A_VOLUME : BLUR;
    Shadows shadows = {{0}};
    Spot at;
    if (!find_crossing(body, brush, centre_of(cell), side, &at))
        return shadows;
    Window w[ALL_AXES];
    for (size_t axis = 0, stride = 1; axis < ALL_AXES; stride *= pixels[axis++]) {
        const double middle = at.shares[axis] * (double)pixels[axis];
        w[axis] = (Window){middle, (size_t)fmax(middle - 3 * blur, 0),
                           (size_t)fmin(middle + 3 * blur, (double)pixels[axis] - 1), stride};
    }
    for (size_t k = w[Z_AXIS].first; k <= w[Z_AXIS].last; k++)
        for (size_t j = w[Y_AXIS].first; j <= w[Y_AXIS].last; j++)
            for (size_t i = w[X_AXIS].first; i <= w[X_AXIS].last; i++)
                add_outline(&shadows, brush->mask, w, (size_t[]){i, j, k}, blur);
    for (int axis = 0; axis < ALL_AXES;
         axis++) // a face's area is its pixel's volume over its width
        shadows.along[axis] *= (double)pixels[axis] / body->axes[axis].length;
    return shadows;
}

// Of the two cells' parts, the later was painted over the other, so the outline is its own.
double true_surface_share(const Problem *problem, Cell cell, int side) {
    const Body *body = body_of(problem);
    const int own = body->part_of[cell.at],
              other = body->part_of[cell_beyond(problem, cell, side).at];
    const Brush *brush = &body->brushes.of[own > other ? own : other];
    const Shadows shadows =
        (brush->mask.bits ? shadows_of_mask : shadows_of_formula)(problem, brush, cell, side);
    const double x = shadows.along[X_AXIS], y = shadows.along[Y_AXIS], z = shadows.along[Z_AXIS];
    return x + y + z > 0 ? hypot(hypot(x, y), z) / (x + y + z) : 1;
}
