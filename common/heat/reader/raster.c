#include "common/heat/reader/raster.h"

#include <float.h>
#include <stdlib.h>

#include "common/harness/base/fail.h"

typedef struct {
    size_t first[AXES], last[AXES];
} Window;

#define FOR_EACH_PIXEL(cell, window)                                                               \
    for (size_t(cell)[AXES] = {0, 0, (window).first[2]}; (cell)[2] <= (window).last[2];            \
         (cell)[2]++)                                                                              \
        for ((cell)[1] = (window).first[1]; (cell)[1] <= (window).last[1]; (cell)[1]++)            \
            for ((cell)[0] = (window).first[0]; (cell)[0] <= (window).last[0]; (cell)[0]++)

Mesh mesh_over(const Mesh *domain, Size size) {
    const size_t counts[AXES] = {size.nx, size.ny, size.nz ? size.nz : 1};
    Mesh mesh = {.dimensions = domain->dimensions};
    for (int a = 0; a < AXES; a++)
        mesh.axes[a] = axis_of_length(counts[a], domain->axes[a].start, domain->axes[a].length);
    return mesh;
}

void raster_free(Raster *raster) {
    free(raster->values);
    free(raster->bits);
}

static size_t cell_holding(Axis axis, double coordinate) {
    const double index = axis_index(axis, coordinate) * (1 + 4 * DBL_EPSILON);
    return index >= (double)axis.cells ? axis.cells - 1 : index > 0 ? (size_t)index : 0;
}

static Window window_over(const Raster *raster, const Range box[AXES]) {
    Window window;
    for (int a = 0; a < AXES; a++) {
        window.first[a] = cell_holding(raster->mesh.axes[a], box[a].low);
        window.last[a] = cell_holding(raster->mesh.axes[a], box[a].high);
    }
    return window;
}

static Window whole_of(const Mesh *mesh) {
    return (Window){.last = {mesh->axes[X_AXIS].cells - 1, mesh->axes[Y_AXIS].cells - 1,
                             mesh->axes[Z_AXIS].cells - 1}};
}

double raster_at(const Raster *raster, const double place[AXES]) {
    size_t cell[AXES];
    for (int a = 0; a < AXES; a++)
        cell[a] = cell_holding(raster->mesh.axes[a], place[a]);
    return raster_value(raster, raster_index(raster, cell));
}

Range raster_range(const Raster *raster, const Range box[AXES]) {
    const Window window = window_over(raster, box);
    Range range = EMPTY_RANGE;
    FOR_EACH_PIXEL (cell, window) {
        range = range_with(range, raster_value(raster, raster_index(raster, cell)));
        if (raster->bits && range.low < range.high)
            return range;
    }
    return range;
}

static double overlap(Axis axis, size_t cell, Range range) {
    return fmax(DBL_MIN, fmin(range.high, axis_at(axis, (double)cell + 1)) -
                             fmax(range.low, axis_at(axis, (double)cell)));
}

double raster_mean(const Raster *raster, const Range box[AXES]) {
    const Window window = window_over(raster, box);
    double sum = 0, weights = 0;
    FOR_EACH_PIXEL (cell, window) {
        double weight = 1;
        for (int a = 0; a < AXES; a++)
            weight *= window.first[a] == window.last[a]
                          ? 1
                          : overlap(raster->mesh.axes[a], cell[a], box[a]);
        sum += weight * raster_value(raster, raster_index(raster, cell));
        weights += weight;
    }
    return sum / weights;
}

bool raster_changes_at(const Raster *raster, int axis, size_t face) {
    Window window = whole_of(&raster->mesh);
    window.first[axis] = window.last[axis] = face;
    const size_t stride =
        raster_index(raster, (size_t[AXES]){axis == X_AXIS, axis == Y_AXIS, axis == Z_AXIS});
    FOR_EACH_PIXEL (cell, window) {
        const size_t index = raster_index(raster, cell);
        if (raster_value(raster, index) != raster_value(raster, index - stride))
            return true;
    }
    return false;
}

void raster_resample(Raster *raster, const Mesh *mesh) {
    const Size size = mesh_size(mesh);
    const size_t count = size.nx * size_rows(size);
    const Window window = whole_of(mesh);
    Raster made = {.mesh = *mesh,
                   .values = raster->values ? allocate(count, sizeof(real)) : NULL,
                   .bits = raster->values ? NULL : allocate(count / 8 + 1, 1)};
    FOR_EACH_PIXEL (cell, window) {
        double centre[AXES];
        for (int a = 0; a < AXES; a++)
            centre[a] = axis_at(mesh->axes[a], (double)cell[a] + 0.5);
        const size_t index = raster_index(&made, cell);
        if (made.values)
            made.values[index] = (real)raster_at(raster, centre);
        else
            made.bits[index / 8] |= (unsigned char)((raster_at(raster, centre) != 0) << index % 8);
    }
    raster_free(raster);
    *raster = made;
}
