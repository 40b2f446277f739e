// Take a small piece of a curved surface, and its shadow along each axis. Its staircase has as much
// area as the shadows together, however small the steps. The piece itself has only the root of the
// sum of their squares. A mask has nothing but the steps, so they are averaged over a few pixels.
#include "common/heat/geometry/outline.h"

#include <math.h>

// The standard deviation of the bell curve, in pixels. A volume has far more within that distance.
static const double BLUR = 3, BLUR_IN_A_VOLUME = 1.5;

// Adds those of a pixel's three low faces that lie on the outline.
static void add_faces(double shadows[AXES], const Raster *mask, const size_t pixel[AXES],
                      const double middle[AXES], double blur) {
    const double own = raster_value(mask, raster_index(mask, pixel));
    for (int axis = 0; axis < AXES; axis++) {
        size_t before[AXES] = {pixel[X_AXIS], pixel[Y_AXIS], pixel[Z_AXIS]};
        if (before[axis]-- == 0 || raster_value(mask, raster_index(mask, before)) == own)
            continue;
        double squares = 0;
        for (int a = 0; a < AXES; a++)
            squares += pow((double)pixel[a] + (a == axis ? 0 : 0.5) - middle[a], 2);
        // A face's area is its pixel's volume over its width.
        shadows[axis] += exp(-squares / (2 * blur * blur)) / mask->mesh.axes[axis].spacing;
    }
}

double smooth_share_of_outline(const Raster *mask, const Point *point) {
    const Axis *axes = mask->mesh.axes;
    const double blur = axes[Z_AXIS].cells > 1 ? BLUR_IN_A_VOLUME : BLUR;
    double middle[AXES], shadows[AXES] = {0};
    size_t first[AXES], last[AXES];
    for (int a = 0; a < AXES; a++) {
        middle[a] = axes[a].cells > 1 ? fmax(axis_index(axes[a], point->at[a]), 0) : 0.5;
        first[a] = (size_t)fmax(middle[a] - 3 * blur, 0);
        last[a] = (size_t)fmin(middle[a] + 3 * blur, (double)axes[a].cells - 1);
    }
    for (size_t k = first[Z_AXIS]; k <= last[Z_AXIS]; k++)
        for (size_t j = first[Y_AXIS]; j <= last[Y_AXIS]; j++)
            for (size_t i = first[X_AXIS]; i <= last[X_AXIS]; i++)
                add_faces(shadows, mask, (size_t[]){i, j, k}, middle, blur);
    const double x = shadows[X_AXIS], y = shadows[Y_AXIS], z = shadows[Z_AXIS];
    return x + y + z > 0 ? hypot(hypot(x, y), z) / (x + y + z) : 1;
}
