// A block preconditioner for Stokes's equations, made of two multigrid cycles.
#pragma once

#include "common/library/krylov/short_cg.cuh"
#include "common/library/multigrid/cycle.cuh"
#include "common/library/stokes/matrix.cuh"

namespace relax {

class BlockPreconditioner {
  public:
    BlockPreconditioner(const Queue &queue, Arena &kept, AlternatingArenas &scratch,
                        const StokesMatrix &matrix, const Pores &pores);
    BlockPreconditioner(const BlockPreconditioner &) = delete;
    BlockPreconditioner &operator=(const BlockPreconditioner &) = delete;

    // From a residual r to z, an approximation to the solution of the whole system for r.
    void apply(const Queue &queue, float *z, const float *r) const;

    int levels() const {
        return (int)viscous_levels.levels.size();
    }

  private:
    // Solves one block roughly, for the residual that its cycle has been given.
    void queue_block(const Queue &queue, const RoundedStencil &block,
                     const Preconditioner<float> &cycle, float *x) const;

    StokesMatrix matrix;
    Hierarchy viscous_levels, darcy_levels;
    std::unique_ptr<Preconditioner<float>> viscous_cycle, darcy_cycle;
    float *second_direction = NULL;
    Step *steps = NULL;
};

} // namespace relax
