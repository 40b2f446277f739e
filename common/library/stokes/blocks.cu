// Taking u out of the equations leaves  S p = -r_p + ...,  for the Schur complement S = G^T A^-1 G.
// For a pressure that changes within a pore, S is about the identity. For one that changes over
// many pores, it is Darcy's law, D = G^T diag(W) G, where W is the velocity that a unit force would
// give if nothing had to be conserved. We add the inverses of the two.
#include "common/library/stokes/blocks.cuh"

namespace relax {
namespace {

constexpr float OF_IDENTITY = 0.5F, OF_DARCY = 1.5F;
enum {
    CG_STEPS = 2
}; // for each block. With just a cycle, a long thin sample takes twice the iterations

__global__ void push_every_face(Residual<float> r, StokesMatrix m) {
    FOR_EACH (face, m.velocities)
        r.set(face, (float)m.pores_of[face].volume());
}

// A face's W is at least what it would be with all its neighbours held still.
struct Mobility {
    const float *response;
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
                conductance =
                    fmax(W.response[face] / pores.volume(), (double)W.inverse_diagonal[face]) *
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

// W is a rough solution of A W = 1. The two blocks never run at once, so they share their work
// space.
BlockPreconditioner::BlockPreconditioner(const Queue &queue, Arena &kept,
                                         AlternatingArenas &scratch, const StokesMatrix &m,
                                         const Pores &pores)
    : matrix(m), viscous_levels(build_hierarchy(queue, kept, scratch, m.viscous, m.faces)) {
    const int longest = std::max(m.velocities, m.pressures);
    float *work = kept.take<float>(longest);
    second_direction = kept.take<float>(longest);
    steps = kept.take<Step>(CG_STEPS);
    viscous_cycle = k_cycle_for(viscous_levels, kept, work);

    float *response = scratch.next_stage().take<float>(m.velocities);
    launch(queue, m.velocities, push_every_face, viscous_cycle->r, m);
    queue_block(queue, m.viscous, *viscous_cycle, response);
    const Mobility W = {.response = response,
                        .inverse_diagonal = viscous_cycle->r.inverse_diagonal};

    const RoundedStencil darcy =
        empty_stencil_on(kept, m.pressures, m.axes, pores.open_axis == NONE);
    launch(queue, m.pressures, link_pores, darcy, m, W);
    launch(queue, pores.pieces, ground_pieces, darcy, pores);
    darcy_levels = build_hierarchy(queue, kept, scratch, darcy, m.cells);
    darcy_cycle = k_cycle_for(darcy_levels, kept, work);
}

void BlockPreconditioner::queue_block(const Queue &queue, const RoundedStencil &block,
                                      const Preconditioner<float> &cycle, float *x) const {
    const ShortCg<float> cg = {.count = block.count,
                               .x = x,
                               .z = second_direction,
                               .steps = steps,
                               .preconditioner = &cycle};
    queue_short_cg(queue, block, cg, CG_STEPS);
}

// First the pressure, and then the velocity that goes with it.
void BlockPreconditioner::apply(const Queue &queue, float *z, const float *r) const {
    const int pressures = matrix.pressures;
    float *p = z + matrix.velocities;
    const float *r_p = r + matrix.velocities;
    launch(queue, pressures, take_inflows, darcy_cycle->r, r_p, pressures);
    queue_block(queue, darcy_levels.finest, *darcy_cycle, p);
    launch(queue, pressures, blend_pressures, p, r_p, pressures);
    launch(queue, matrix.velocities, take_forces, viscous_cycle->r, r, z, matrix);
    queue_block(queue, matrix.viscous, *viscous_cycle, z);
}

} // namespace relax
