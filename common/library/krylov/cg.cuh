// Flexible conjugate gradients in mixed precision. See step.cuh for the method.
//
// Only x and r must be double. Whatever p and alpha are, x + alpha p has the residual r - alpha A
// p, so an error in those two costs iterations and no accuracy. We choose them in Real, and with a
// rounded matrix. A float has a narrow range, so z and p are in units of a residual's norm.
#pragma once

#include "common/library/krylov/step.cuh"

namespace relax {

// What a stopping rule can go by.
struct CgProgress {
    double residual_norm;
    double largest_change;  // the largest entry of alpha p or of z, which both estimate the error
    double lowest, highest; // of x
    double energy_decrease; // by which the step has lowered e . A e, for the error e
};

struct CgScalars {
    Step step;
    double unit;
    CgProgress progress;
};

template <typename Real>
struct Cg {
    int count;
    double *x, *r;
    Real *p, *z;
    CgScalars *scalars;
    const Preconditioner<Real> *preconditioner;
};

// The caller gives x and z, and must then set the preconditioner.
template <typename Real>
Cg<Real> cg_for(int count, double *x, Real *z, Arena &kept) {
    return {.count = count,
            .x = x,
            .r = kept.take<double>(count),
            .p = kept.take<Real>(count),
            .z = z,
            .scalars = kept.take<CgScalars>(1)};
}

template <typename Matrix, typename Real>
__global__ void recompute_residual(Cg<Real> cg, const double *b, Matrix matrix,
                                   Reduction reduction) {
    double squares[1] = {};
    for_each_product(matrix, Stored<double>{cg.x}, [&](int i, double, double Ax) {
        const double r = b[i] - Ax;
        cg.r[i] = r;
        squares[0] += r * r;
    });
    if (reduce<1>(reduction, squares)) {
        const double norm = sqrt(squares[0]);
        *cg.scalars = {.unit = norm > 0 ? norm : 1, .progress = {.residual_norm = norm}};
    }
}

template <typename Real>
__global__ void start_directions(Cg<Real> cg, Residual<Real> input) {
    const double per_unit = 1 / cg.scalars->unit;
    FOR_EACH (i, cg.count) {
        input.set(i, (Real)(per_unit * cg.r[i]));
        cg.p[i] = 0;
    }
}

// Waits for all that has been queued.
template <typename Real>
CgProgress read_cg_progress(const Queue &queue, const Cg<Real> &cg) {
    return read(queue, &cg.scalars->progress);
}

// Starts an iteration from whatever is in cg.x: sets r = b - A x, and forgets the last direction.
// Returns the 2-norm of r.
template <typename Matrix, typename Real>
double restart_cg(const Queue &queue, const Matrix &matrix, const Cg<Real> &cg, const double *b) {
    launch(queue, threads_for(matrix), recompute_residual<Matrix, Real>, cg, b, matrix,
           queue.reduction);
    launch(queue, cg.count, start_directions<Real>, cg, cg.preconditioner->r);
    return read_cg_progress(queue, cg).residual_norm;
}

template <typename Real>
__global__ void update_solution(Cg<Real> cg, Reduction reduction) {
    enum { LARGEST_CHANGE, HIGHEST, MINUS_LOWEST };
    const Step step = cg.scalars->step;
    const double unit = cg.scalars->unit, alpha = step.alpha * unit;
    double found[3] = {0, -INFINITY, -INFINITY};
    FOR_EACH (i, cg.count) {
        const Real z = cg.z[i], p = z - (Real)step.beta * cg.p[i];
        const double change = alpha * p, x = cg.x[i] + change;
        found[LARGEST_CHANGE] = fmax(found[LARGEST_CHANGE], fmax(fabs(change), fabs(unit * z)));
        found[HIGHEST] = fmax(found[HIGHEST], x);
        found[MINUS_LOWEST] = fmax(found[MINUS_LOWEST], -x);
        cg.p[i] = p;
        cg.x[i] = x;
    }
    if (reduce<0>(reduction, found))
        cg.scalars->progress = {.largest_change = found[LARGEST_CHANGE],
                                .lowest = -found[MINUS_LOWEST],
                                .highest = found[HIGHEST],
                                .energy_decrease = alpha * alpha * step.p_dot_Ap};
}

template <typename Matrix, typename Real>
__global__ void update_residual(Cg<Real> cg, Residual<Real> input, Matrix matrix,
                                Reduction reduction) {
    const double alpha = cg.scalars->step.alpha * cg.scalars->unit, per_unit = 1 / cg.scalars->unit;
    double squares[1] = {};
    for_each_product(matrix, Stored<double, Real>{cg.p}, [&](int i, double, double Ap) {
        const double r = cg.r[i] - alpha * Ap;
        input.set(i, (Real)(per_unit * r));
        cg.r[i] = r;
        squares[0] += r * r;
    });
    if (reduce<1>(reduction, squares))
        cg.scalars->progress.residual_norm = sqrt(squares[0]);
}

// One more step after restart_cg(). Every such step queues the same work, so it can be recorded.
template <typename Matrix, typename Rounded, typename Real>
void queue_cg_iteration(const Queue &queue, const Matrix &matrix, const Rounded &rounded,
                        const Cg<Real> &cg) {
    const Residual<Real> input = cg.preconditioner->r;
    Step *step = &cg.scalars->step;
    cg.preconditioner->apply(queue, cg.z);
    launch(queue, threads_for(rounded), find_step<Rounded, Real>, step, step, rounded, cg.z, cg.p,
           input, queue.reduction);
    launch(queue, cg.count, update_solution<Real>, cg, queue.reduction);
    launch(queue, threads_for(matrix), update_residual<Matrix, Real>, cg, input, matrix,
           queue.reduction);
}

} // namespace relax
