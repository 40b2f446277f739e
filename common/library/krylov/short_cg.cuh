// One or two steps of conjugate gradients from x = 0, which is all that the K cycle asks for. The
// first direction is kept in x itself until the end.
#pragma once

#include "common/library/krylov/step.cuh"

namespace relax {

template <typename Real>
struct ShortCg {
    int count;
    Real *x, *z;
    Step *steps;
    const Preconditioner<Real> *preconditioner;
};

// The preconditioner must outlast the result.
template <typename Real>
ShortCg<Real> short_cg_for(const Preconditioner<Real> &preconditioner, int count, Arena &kept) {
    return {.count = count,
            .x = kept.take<Real>(count),
            .z = kept.take<Real>(count),
            .steps = kept.take<Step>(2),
            .preconditioner = &preconditioner};
}

// Leaves A x in z.
template <typename Matrix, typename Real>
__global__ void find_first_step(ShortCg<Real> cg, Matrix matrix, Residual<Real> r,
                                Reduction reduction) {
    double dots[2] = {};
    for_each_product(matrix, Stored<Real>{cg.x}, [&](int i, double x, Real Ax) {
        dots[Z_DOT_AZ] += x * Ax;
        dots[Z_DOT_R] += x * r(i);
        cg.z[i] = Ax;
    });
    if (reduce<2>(reduction, dots))
        cg.steps[0] = step_from({dots[Z_DOT_AZ], dots[Z_DOT_R]}, 0);
}

template <typename Real>
__global__ void lower_residual(Residual<Real> r, ShortCg<Real> cg) {
    const Real alpha = (Real)cg.steps[0].alpha;
    FOR_EACH (i, cg.count)
        r.scaled[i] -= alpha * r.inverse_diagonal[i] * cg.z[i];
}

template <typename Real>
__global__ void add_up_steps(ShortCg<Real> cg, int steps) {
    const Step first = cg.steps[0], second = steps == 2 ? cg.steps[1] : Step{};
    const Real of_x = (Real)(first.alpha - second.alpha * second.beta), of_z = (Real)second.alpha;
    FOR_EACH (i, cg.count)
        cg.x[i] = of_x * cg.x[i] + of_z * cg.z[i];
}

// The right-hand side is the preconditioner's r, which this changes.
template <typename Matrix, typename Real>
void queue_short_cg(const Queue &queue, const Matrix &matrix, const ShortCg<Real> &cg, int steps) {
    const Residual<Real> r = cg.preconditioner->r;
    cg.preconditioner->apply(queue, cg.x);
    launch(queue, threads_for(matrix), find_first_step<Matrix, Real>, cg, matrix, r,
           queue.reduction);
    if (steps == 2) {
        launch(queue, cg.count, lower_residual<Real>, r, cg);
        cg.preconditioner->apply(queue, cg.z);
        launch(queue, threads_for(matrix), find_step<Matrix, Real>, &cg.steps[1], &cg.steps[0],
               matrix, cg.z, cg.x, r, queue.reduction);
    }
    launch(queue, cg.count, add_up_steps<Real>, cg, steps);
}

} // namespace relax
