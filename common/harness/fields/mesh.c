#include "common/harness/fields/mesh.h"

Axis axis_of_length(size_t cells, double start, double length) {
    return (Axis){
        .cells = cells, .start = start, .length = length, .spacing = length / (double)cells};
}

Axis axis_of_spacing(size_t cells, double start, double spacing) {
    return (Axis){
        .cells = cells, .start = start, .length = (double)cells * spacing, .spacing = spacing};
}

Mesh mesh_of(Axis x, Axis y, Axis z) {
    return z.cells ? (Mesh){3, {x, y, z}} : (Mesh){2, {x, y, axis_of_length(1, 0, 1)}};
}

double axis_index(Axis axis, double coordinate) {
    if (!axis.faces)
        return (coordinate - axis.start) / axis_width(axis, 0);
    size_t first = 0, end = axis.cells;
    while (end - first > 1) {
        const size_t middle = (first + end) / 2;
        if (coordinate < axis.faces[middle])
            end = middle;
        else
            first = middle;
    }
    return (double)first + (coordinate - axis.faces[first]) / axis_width(axis, first);
}

size_t axis_cell_under(Axis axis, size_t pixel, size_t pixels) {
    if (!axis.faces)
        return (2 * pixel + 1) * axis.cells / (2 * pixels);
    const double share = ((double)pixel + 0.5) / (double)pixels;
    return (size_t)axis_index(axis, axis.start + share * axis.length);
}
