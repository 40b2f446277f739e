// Flexible conjugate gradients, for A x = b with A symmetric and positive definite. A step is
//
//     z = M(r)                             the preconditioner
//     beta = (z . q) / (p . q)             with the last step's p and q
//     p = z - beta p,  q = A z - beta q    so that q = A p, and p is conjugate to the last p
//     alpha = (p . r) / (p . q)
//     x = x + alpha p,  r = r - alpha q
//
// The scalars stay on the device, so the host can queue many steps without waiting for any.
#pragma once

#include "common/library/krylov/preconditioner.cuh"
#include "common/library/matrix/product.cuh"

namespace relax {

struct CgScalars {
    double alpha, p_dot_q, beta;
    double energy_decrease; // alpha (p . r), by which the step lowers e . A e for the error e
};

// The residual and z belong to the preconditioner.
struct Cg {
    int count;
    double *x, *p, *q;
    Residual r;
    const double *z;
    CgScalars *scalars;
    const Preconditioner *preconditioner;
};

// Takes the vectors for `count` unknowns. The preconditioner must outlast the result.
Cg cg_for(const Preconditioner &preconditioner, int count, Arena &kept);

// Queues z = M(r), and beta unless the step is the first.
void queue_preconditioner(const Queue &queue, const Cg &cg, bool is_first);

// The new p and q, and then alpha.
template <typename Matrix>
__global__ void update_direction(bool is_first, Matrix matrix, Cg cg, Reduction reduction) {
    enum { P_DOT_Q, P_DOT_R };
    const double beta = is_first ? 0 : cg.scalars->beta;
    double sums[2] = {};
    for_each_product(matrix, Stored{cg.z}, [&](int i, double z, double Az) {
        const double p = z - (is_first ? 0 : beta * cg.p[i]);
        const double q = Az - (is_first ? 0 : beta * cg.q[i]);
        sums[P_DOT_Q] += p * q;
        sums[P_DOT_R] += p * cg.r.values[i];
        cg.p[i] = p;
        cg.q[i] = q;
    });
    if (reduce<2>(reduction, sums)) {
        cg.scalars->p_dot_q = sums[P_DOT_Q];
        cg.scalars->alpha = sums[P_DOT_Q] > 0 ? sums[P_DOT_R] / sums[P_DOT_Q] : 0;
        cg.scalars->energy_decrease = cg.scalars->alpha * sums[P_DOT_R];
    }
}

// Queues the new x, and the new r unless the step is the last. The first step starts from x = 0.
void queue_update(const Queue &queue, const Cg &cg, bool is_first, bool is_last);

// A fixed number of steps from x = 0, for a right-hand side that has been put in cg.r.
template <typename Matrix>
void queue_cg_steps(const Queue &queue, const Matrix &matrix, const Cg &cg, int steps) {
    for (int step = 0; step < steps; step++) {
        queue_preconditioner(queue, cg, step == 0);
        launch(queue, threads_for(matrix), update_direction<Matrix>, step == 0, matrix, cg,
               queue.reduction);
        queue_update(queue, cg, step == 0, step == steps - 1);
    }
}

template <typename Matrix>
__global__ void recompute_residual(Cg cg, const double *b, Matrix matrix, Reduction reduction) {
    double squares[1] = {};
    for_each_product(matrix, Stored{cg.x}, [&](int i, double, double Ax) {
        const double r = b[i] - Ax;
        cg.r.set(i, r);
        squares[0] += r * r;
    });
    reduce_for_host<1>(reduction, squares);
}

// Starts an iteration from whatever is in cg.x: sets r = b - A x, and forgets the last direction.
// Returns the 2-norm of r.
template <typename Matrix>
double restart_cg(const Queue &queue, const Matrix &matrix, const Cg &cg, const double *b) {
    fill_bytes(queue, cg.p, 0, cg.count);
    fill_bytes(queue, cg.q, 0, cg.count);
    fill_bytes(queue, cg.scalars, 0, 1);
    launch(queue, threads_for(matrix), recompute_residual<Matrix>, cg, b, matrix, queue.reduction);
    return sqrt(totals_of(queue).of[0]);
}

// Queues the new x and r, and the measurements that read_cg_progress() returns.
void queue_measured_update(const Queue &queue, const Cg &cg);

// One more step after restart_cg(). Every such step queues the same work, so it can be recorded.
template <typename Matrix>
void queue_cg_iteration(const Queue &queue, const Matrix &matrix, const Cg &cg) {
    queue_preconditioner(queue, cg, false);
    launch(queue, threads_for(matrix), update_direction<Matrix>, false, matrix, cg,
           queue.reduction);
    queue_measured_update(queue, cg);
}

// What a stopping rule can go by.
struct CgProgress {
    double residual_norm;
    double largest_change;  // the largest entry of alpha p or of z, which both estimate the error
    double lowest, highest; // of x
    double energy_decrease;
};

// Waits for the iteration, which must be the last thing that was queued.
CgProgress read_cg_progress(const Queue &queue);

} // namespace relax
