// Taking u out of the equations leaves  S p = -r_p + ...,  for the Schur complement S = G^T A^-1 G.
// For a pressure that changes within a pore, S is about the identity. For one that changes over
// many pores, it is Darcy's law, D = G^T diag(W) G, where W is the velocity that a unit force would
// give if nothing had to be conserved. We add the inverses of the two.
#include "common/library/stokes/blocks.cuh"

#include "common/library/device/reduce.cuh"

namespace relax {
namespace {

constexpr float OF_IDENTITY = 0.5F, OF_DARCY = 1.5F;

__global__ void push_every_face(Residual<float> r, StokesMatrix m) {
    FOR_EACH (face, m.velocities)
        r.set(face, (float)m.pores_of[face].volume());
}

enum { W_DOT_FORCE, W_DOT_AW };

__global__ void weigh_response(const float *W, StokesMatrix m, Reduction reduction) {
    double dots[2] = {};
    for_each_product(m.viscous, Stored<float>{W}, [&](int face, double own, double AW) {
        dots[W_DOT_FORCE] += own * m.pores_of[face].volume();
        dots[W_DOT_AW] += own * AW;
    });
    reduce_for_host<2>(reduction, dots);
}

// A face's W is at least what it would be with all its neighbours held still.
struct Mobility {
    const float *response;
    double alpha;
    const BFloat16 *inverse_diagonal;
};

__global__ void link_pores(RoundedStencil darcy, StokesMatrix m, Mobility W) {
    FOR_EACH (pore, m.pressures) {
        double anchor = 0;
#pragma unroll
        for (int side = 0; side < SIDES; side++) {
            if (side >= 2 * m.axes)
                break;
            const int face = m.faces_of[side][pore], axis = side / 2;
            int other = pore;
            double conductance = 0;
            if (face != NONE) {
                const FacePores pores = m.pores_of[face];
                other = side % 2 ? pores.high : pores.low;
                conductance = fmax(W.alpha * W.response[face] / pores.volume(),
                                   (double)W.inverse_diagonal[face]) *
                              m.per_length[axis] * m.per_length[axis];
            }
            const bool is_link = other != NONE && other != pore;
            const DirectionOf<BFloat16> &way = darcy.along[axis];
            if (way.lows)
                (side % 2 ? way.highs : way.lows)[pore] = is_link ? other : pore;
            if (side % 2)
                way.faces[pore] = to_bfloat16(is_link ? conductance : 0);
            anchor += other == NONE ? conductance : 0;
        }
        darcy.anchors[pore] = to_bfloat16(anchor);
    }
}

// With no inlet, a piece's pressure is known only up to a constant.
__global__ void ground_pieces(RoundedStencil darcy, Pores pores) {
    FOR_EACH (piece, pores.pieces) {
        const int pore = pores.number_of(pores.cell_of_piece[piece]);
        const double diagonal = diagonal_of(darcy, pore);
        darcy.anchors[pore] = to_bfloat16(diagonal > 0 ? diagonal : 1);
    }
}

__global__ void take_inflows(Residual<float> input, const float *r_p, int pressures) {
    FOR_EACH (pore, pressures)
        input.set(pore, r_p[pore]);
}

__global__ void blend_pressures(float *p, const float *r_p, int pressures) {
    FOR_EACH (pore, pressures)
        p[pore] = -(OF_IDENTITY * r_p[pore] + OF_DARCY * p[pore]);
}

__global__ void take_forces(Residual<float> input, const float *r, const float *z, StokesMatrix m) {
    FOR_EACH (face, m.velocities)
        input.set(face, (float)(r[face] - m.gradient(face, Stored<double, float>{z})));
}

} // namespace

// W is one step of conjugate gradients on A W = 1. The two cycles never run at once, so they share
// their work space.
BlockPreconditioner::BlockPreconditioner(const Queue &queue, Arena &kept,
                                         AlternatingArenas &scratch, const StokesMatrix &m,
                                         const Pores &pores)
    : matrix(m), viscous_levels(build_hierarchy(queue, kept, scratch, m.viscous, m.faces)) {
    float *work = kept.take<float>(std::max(m.velocities, m.pressures));
    viscous_cycle = k_cycle_for(viscous_levels, kept, work);

    float *response = scratch.next_stage().take<float>(m.velocities);
    launch(queue, m.velocities, push_every_face, viscous_cycle->r, m);
    viscous_cycle->apply(queue, response);
    launch(queue, m.velocities, weigh_response, response, m, queue.reduction);
    const Totals dots = totals_of(queue);
    const Mobility W = {.response = response,
                        .alpha = dots.of[W_DOT_FORCE] / dots.of[W_DOT_AW],
                        .inverse_diagonal = viscous_cycle->r.inverse_diagonal};

    const RoundedStencil darcy =
        empty_stencil_on(kept, m.pressures, m.axes, pores.open_axis == NONE);
    launch(queue, m.pressures, link_pores, darcy, m, W);
    launch(queue, pores.pieces, ground_pieces, darcy, pores);
    darcy_levels = build_hierarchy(queue, kept, scratch, darcy, m.cells);
    darcy_cycle = k_cycle_for(darcy_levels, kept, work);
}

// First the pressure, and then the velocity that goes with it.
void BlockPreconditioner::apply(const Queue &queue, float *z, const float *r) const {
    const int pressures = matrix.pressures;
    float *p = z + matrix.velocities;
    const float *r_p = r + matrix.velocities;
    launch(queue, pressures, take_inflows, darcy_cycle->r, r_p, pressures);
    darcy_cycle->apply(queue, p);
    launch(queue, pressures, blend_pressures, p, r_p, pressures);
    launch(queue, matrix.velocities, take_forces, viscous_cycle->r, r, z, matrix);
    viscous_cycle->apply(queue, z);
}

} // namespace relax
