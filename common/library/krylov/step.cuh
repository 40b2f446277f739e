// A step of flexible conjugate gradients, for A x = b with A symmetric and positive definite, is
//
//     z = M(r)                             the preconditioner
//     beta = (p . A z) / (p . A p)         with the last step's p
//     p = z - beta p                       which is conjugate to that
//     alpha = (p . r) / (p . A p)
//     x = x + alpha p,  r = r - alpha A p
//
// The new p's two dot products follow from those of z and the old p, so one kernel finds both
// scalars. They stay on the device, so the host can queue many steps without waiting for any.
#pragma once

#include "common/library/device/reduce.cuh"
#include "common/library/krylov/preconditioner.cuh"
#include "common/library/matrix/product.cuh"

namespace relax {

struct Step {
    double alpha, beta, p_dot_Ap;
};

enum { Z_DOT_AZ, Z_DOT_R, P_DOT_AZ, P_DOT_R, DOT_PRODUCTS };

// If z is all but a multiple of p, their difference is rounding, and we go along z itself.
inline __device__ Step step_from(const double (&dots)[DOT_PRODUCTS], double last_p_dot_Ap) {
    constexpr double LEAST_SHARE = 1e-4;
    double beta = last_p_dot_Ap > 0 ? dots[P_DOT_AZ] / last_p_dot_Ap : 0;
    if (beta * dots[P_DOT_AZ] > (1 - LEAST_SHARE) * dots[Z_DOT_AZ])
        beta = 0;
    const double p_dot_Ap = dots[Z_DOT_AZ] - beta * dots[P_DOT_AZ];
    const double p_dot_r = dots[Z_DOT_R] - beta * dots[P_DOT_R];
    return {.alpha = p_dot_Ap > 0 ? p_dot_r / p_dot_Ap : 0, .beta = beta, .p_dot_Ap = p_dot_Ap};
}

// `step` may be the same as `last`.
template <typename Matrix, typename Real>
__global__ void find_step(Step *step, const Step *last, Matrix matrix, const Real *z, const Real *p,
                          Residual<Real> r, Reduction reduction) {
    double dots[DOT_PRODUCTS] = {};
    for_each_product(matrix, Stored<Real>{z}, [&](int i, double z_i, double Az) {
        const double p_i = p[i], r_i = r(i);
        dots[Z_DOT_AZ] += z_i * Az;
        dots[Z_DOT_R] += z_i * r_i;
        dots[P_DOT_AZ] += p_i * Az;
        dots[P_DOT_R] += p_i * r_i;
    });
    if (reduce<DOT_PRODUCTS>(reduction, dots))
        *step = step_from(dots, last->p_dot_Ap);
}

} // namespace relax
