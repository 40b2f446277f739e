// Taking in the caller's problem: checking it, and bringing its arrays to the device.
#pragma once

#include "common/library/device/segments.cuh"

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

// The problems of a batch are its members. They lie one after another, and no face joins them.
struct Shape {
    int axes, count, cells[3], strides[3]; // the count is of all the members' cells
    double spacing[3], volume;
    relax_side sides[SIDES];
    int members;
    bool is_batch;
};

// The problem on the device. Each member's conductances are multiplied by its scale, so that the
// largest is about 1.
struct Cells {
    Shape shape;
    TypedArray conductivity[3], conductances[3], diagonal, pinned;
    Values h[SIDES], scales;
};

// An array with a value for each cell, but with so many places along one axis.
struct Extent {
    int axis = -1, places = 0;
};

inline Extent faces_across(const Shape &shape, int axis) {
    return {.axis = axis, .places = shape.cells[axis] + 1};
}

inline Extent side_across(int axis) {
    return {.axis = axis, .places = 1};
}

inline size_t count_of(const Shape &shape, Extent extent) {
    return extent.axis < 0 ? shape.count
                           : (size_t)shape.count / shape.cells[extent.axis] * extent.places;
}

// The items of such an array, member by member.
inline Segments members_of(const Shape &shape, Extent extent) {
    return {.count = shape.members, .length = count_of(shape, extent) / shape.members};
}

inline __host__ __device__ double face_area(const Shape &shape, int axis) {
    return shape.volume / shape.spacing[axis];
}

// A face's area, over the distance between the middles of its cells.
inline __host__ __device__ double face_factor(const Shape &shape, int axis) {
    return shape.volume / (shape.spacing[axis] * shape.spacing[axis]);
}

// For an arena. Larger chunks mean fewer calls to cudaMalloc, and more left over.
inline size_t chunk_bytes(const Shape &shape) {
    return std::max(shape.count, 1 << 23);
}

// Refuses a grid that makes no sense, or is too large.
Shape shape_of(const relax_problem &problem);

// Refuses values that make no sense, and gives the members' scales. An array on the host is copied
// into `scratch`.
Cells import_cells(const Queue &queue, Arena &scratch, const Shape &shape,
                   const relax_problem &problem, std::vector<double> *scales);

// An index for a message, as in "[3][0][7]".
struct Place {
    char text[64];
};

Place place_of(const Shape &shape, size_t at, Extent extent = {});
Place in_member(const Shape &shape, int member); // " in problem 3", or nothing if it is no batch
Place name_of_side(int side);                    // "the low side across x"

void require_aligned(const char *name, const void *array, size_t bytes);

} // namespace relax
