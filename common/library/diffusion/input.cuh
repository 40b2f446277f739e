// Taking in the caller's problem: checking it, and bringing its arrays to the device.
#pragma once

#include "common/library/device/queue.cuh"

namespace relax {

enum { SIDES = 6 };

struct TypedArray {
    const void *values;
    relax_type type;
    __device__ double operator[](size_t at) const {
        return type == RELAX_DOUBLE  ? ((const double *)values)[at]
               : type == RELAX_FLOAT ? ((const float *)values)[at]
                                     : ((const unsigned char *)values)[at];
    }
};

struct Shape {
    int axes, count, cells[3], strides[3];
    double spacing[3], volume;
};

// The problem on the device. Every conductance is multiplied by `scale`, so that the largest is
// about 1.
struct Cells {
    Shape shape;
    relax_side sides[SIDES];
    TypedArray conductivity, conductances[3], diagonal;
    double scale;
};

// A face's area, over the distance between the middles of its cells.
inline __host__ __device__ double face_factor(const Shape &shape, int axis) {
    return shape.volume / (shape.spacing[axis] * shape.spacing[axis]);
}

// Refuses a grid that makes no sense, or is too large.
Shape shape_of(const relax_problem &problem);

// Refuses values that make no sense. An array on the host is copied into `scratch`.
Cells import_cells(const Queue &queue, Arena &scratch, const Shape &shape,
                   const relax_problem &problem);

// An index for a message, as in "[3][0][7]".
struct Place {
    char text[48];
};

// The array is one longer than the grid along `long_axis`, if that is not -1.
Place place_of(const Shape &shape, size_t at, int long_axis = -1);

void require_aligned(const char *name, const void *array, size_t bytes);

} // namespace relax
