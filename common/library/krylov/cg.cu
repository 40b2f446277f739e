// The parts of conjugate gradients that do not depend on the type of the matrix.
#include "common/library/krylov/cg.cuh"

namespace relax {
namespace {

__global__ void update_solution(bool is_first, bool is_last, Cg cg) {
    const double alpha = cg.scalars->alpha;
    FOR_EACH (i, cg.count) {
        cg.x[i] = (is_first ? 0 : cg.x[i]) + alpha * cg.p[i];
        if (!is_last)
            cg.r.set(i, cg.r.values[i] - alpha * cg.q[i]);
    }
}

// The first is a sum, and the others are maxima. The last is the same in every thread, and comes
// along so that the host needs only one copy.
enum { SQUARED_RESIDUAL, LARGEST_CHANGE, HIGHEST, MINUS_LOWEST, ENERGY_DECREASE, MEASURES };

__global__ void update_and_measure(Cg cg, Reduction reduction) {
    const double alpha = cg.scalars->alpha;
    double found[MEASURES] = {0, 0, -INFINITY, -INFINITY, cg.scalars->energy_decrease};
    FOR_EACH (i, cg.count) {
        const double change = alpha * cg.p[i], x = cg.x[i] + change;
        const double r = cg.r.values[i] - alpha * cg.q[i];
        found[SQUARED_RESIDUAL] += r * r;
        found[LARGEST_CHANGE] = fmax(found[LARGEST_CHANGE], fmax(fabs(change), fabs(cg.z[i])));
        found[HIGHEST] = fmax(found[HIGHEST], x);
        found[MINUS_LOWEST] = fmax(found[MINUS_LOWEST], -x);
        cg.x[i] = x;
        cg.r.set(i, r);
    }
    reduce_for_host<1>(reduction, found);
}

} // namespace

Cg cg_for(const Preconditioner &preconditioner, int count, Arena &kept) {
    return {.count = count,
            .x = kept.take<double>(count),
            .p = kept.take<double>(count),
            .q = kept.take<double>(count),
            .r = preconditioner.r,
            .z = preconditioner.z,
            .scalars = kept.take<CgScalars>(1),
            .preconditioner = &preconditioner};
}

void queue_preconditioner(const Queue &queue, const Cg &cg, bool is_first) {
    const Projection beta = {
        .onto = cg.q, .denominator = &cg.scalars->p_dot_q, .coefficient = &cg.scalars->beta};
    cg.preconditioner->apply(queue, is_first ? Projection{} : beta);
}

void queue_update(const Queue &queue, const Cg &cg, bool is_first, bool is_last) {
    launch(queue, cg.count, update_solution, is_first, is_last, cg);
}

void queue_measured_update(const Queue &queue, const Cg &cg) {
    launch(queue, cg.count, update_and_measure, cg, queue.reduction);
}

CgProgress read_cg_progress(const Queue &queue) {
    const Totals totals = totals_of(queue);
    return {.residual_norm = sqrt(totals.of[SQUARED_RESIDUAL]),
            .largest_change = totals.of[LARGEST_CHANGE],
            .lowest = -totals.of[MINUS_LOWEST],
            .highest = totals.of[HIGHEST],
            .energy_decrease = totals.of[ENERGY_DECREASE]};
}

} // namespace relax
