// Stokes's equations on the pores, with a viscosity of 1:
//
//     A u + G p = f,   G^T u = 0.
//
// A is minus the Laplacian of each component, and G p is the gradient of the pressure. A vector
// holds the velocities on the faces across x, then those across y and z, and then the pores'
// pressures. Lengths are in units of the voxel's longest side.
#pragma once

#include "common/library/matrix/product.cuh"
#include "common/library/multigrid/boxes.cuh"
#include "common/library/stokes/pores.cuh"

namespace relax {

// The pores on the two sides of a face. On the inlet or the outlet, one is NONE.
struct __align__(8) FacePores {
    int low, high;

    // The box round a face on the inlet or the outlet is half outside the sample.
    __device__ double volume() const {
        return low == NONE || high == NONE ? 0.5 : 1;
    }
};

struct StokesMatrix {
    int axes, velocities, pressures;
    int starts[3];           // of each component's velocities
    double per_length[3];    // 1 over the spacing
    RoundedStencil viscous;  // A, whose links say which neighbours are velocities too
    unsigned char *walls[3]; // for each face: what the walls along an axis add to its diagonal
    FacePores *pores_of;     // each face
    int *faces_of[SIDES];    // each pore, or NONE for a wall
    Lattice faces, cells;    // where the velocities and the pressures lie

    __device__ int component_of(int face) const {
        return (face >= starts[1]) + (face >= starts[2]);
    }

    // Of the link to a neighbour along an axis.
    __device__ double conductance(int face, int axis) const {
        const double side = axis == component_of(face) ? 1 : pores_of[face].volume();
        return side * per_length[axis] * per_length[axis];
    }

    // A unit force along an axis, on the box round an unknown.
    __device__ double force(int i, int axis) const {
        return i < velocities && component_of(i) == axis ? pores_of[i].volume() : 0;
    }

    // Beyond the inlet and the outlet, p is 0.
    template <typename Vector>
    __device__ double gradient(int face, Vector x) const {
        const FacePores pores = pores_of[face];
        const int axis = component_of(face);
        return ((pores.high != NONE ? x(velocities + pores.high) : 0) -
                (pores.low != NONE ? x(velocities + pores.low) : 0)) *
               (axis == 0   ? per_length[0]
                : axis == 1 ? per_length[1]
                            : per_length[2]);
    }

    template <typename Vector>
    __device__ __forceinline__ double friction(int face, Vector x) const {
        const double own = x(face);
        double sum = 0;
#pragma unroll
        for (int axis = 0; axis < 3; axis++)
            if (axis < axes) {
                const DirectionOf<BFloat16> &way = viscous.along[axis];
                const int low = way.lows ? way.lows[face] : max(face - 1, 0);
                double slopes = walls[axis][face] * own;
                slopes += way.faces[low] > 0 ? own - x(low) : 0;
                slopes += way.faces[face] > 0 ? own - x(way.beyond_face(face)) : 0;
                sum += conductance(face, axis) * slopes;
            }
        return sum;
    }

    template <typename Vector>
    __device__ __forceinline__ double inflow(int pore, Vector x) const {
        double sum = 0;
#pragma unroll
        for (int side = 0; side < SIDES; side++) {
            const int face = side < 2 * axes ? faces_of[side][pore] : NONE;
            sum += face != NONE ? (side % 2 ? -1 : 1) * per_length[side / 2] * x(face) : 0;
        }
        return sum;
    }
};

template <typename Vector, typename Use>
__device__ __forceinline__ void for_each_product(const StokesMatrix &m, Vector x, Use use) {
    FOR_EACH (i, m.velocities + m.pressures)
        use(i, x(i),
            i < m.velocities ? m.friction(i, x) + m.gradient(i, x) : m.inflow(i - m.velocities, x));
}

inline int threads_for(const StokesMatrix &m) {
    return m.velocities + m.pressures;
}

StokesMatrix assemble_stokes(const Queue &queue, Arena &kept, Arena &scratch, const Pores &pores);

// The arrays of a stencil on some of a lattice's places.
RoundedStencil empty_stencil_on(Arena &kept, int count, int axes, bool is_periodic);

inline double longest_spacing(const Shape &shape) {
    const double *h = shape.spacing;
    return std::max({h[0], h[1], h[shape.axes == 3 ? 2 : 0]});
}

} // namespace relax
