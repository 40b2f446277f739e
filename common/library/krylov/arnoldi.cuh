// A Krylov method for a saddle-point matrix M = [A G; G^T 0], restarted after a few steps.
//
// Its basis is that of flexible GMRES. Step j preconditions v_j to get z_j, and takes from M z_j
// its parts along v_0 to v_j. What is left is v_j+1, so M Z = V H for a small matrix H.
//
// GMRES would then add the sum of the z that leaves the shortest residual. But in a wide channel a
// good correction is so large that its slight roughness lengthens the residual, and GMRES stalls.
// We use Galerkin's condition instead, as conjugate gradients do: the residual must be orthogonal
// to each z. Changing the sign of z's second block makes that z . M z positive.
//
// The v and z are floats. That limits only what one round gains, since each starts from a residual
// that is worked out in double.
#pragma once

#include <algorithm>
#include <array>

#include "common/library/device/reduce.cuh"
#include "common/library/matrix/product.cuh"

namespace relax {

enum { ROUND_STEPS = 4 };

struct Basis {
    int count, first_block;                     // of the unknowns
    float *v[ROUND_STEPS + 1], *z[ROUND_STEPS]; // v[0] is the residual
};

struct Multiples {
    double of[ROUND_STEPS];
};

template <int STEPS = ROUND_STEPS, typename Matrix>
__global__ void multiply_and_project(float *w, const float *z, Matrix matrix, Basis basis, int last,
                                     Reduction reduction) {
    double dots[STEPS] = {};
    for_each_product(matrix, Stored<double, float>{z}, [&](int i, double, double Az) {
#pragma unroll
        for (int j = 0; j < STEPS; j++)
            dots[j] += j <= last ? Az * basis.v[j][i] : 0;
        w[i] = (float)Az;
    });
    reduce_for_host<STEPS>(reduction, dots);
}

template <int STEPS = ROUND_STEPS>
__global__ void orthogonalise(float *w, Basis basis, Multiples parts, Reduction reduction) {
    double squares[1] = {};
    FOR_EACH (i, basis.count) {
        double left = w[i];
#pragma unroll
        for (int j = 0; j < STEPS; j++)
            left -= parts.of[j] != 0 ? parts.of[j] * basis.v[j][i] : 0;
        w[i] = (float)left;
        squares[0] += left * left;
    }
    reduce_for_host<1>(reduction, squares);
}

template <int STEPS = ROUND_STEPS>
__global__ void test_basis(const float *z, Basis basis, int last, Reduction reduction) {
    double dots[STEPS + 1] = {};
    FOR_EACH (i, basis.count) {
        const double test = i < basis.first_block ? z[i] : -z[i];
#pragma unroll
        for (int j = 0; j <= STEPS; j++)
            dots[j] += j <= last ? test * basis.v[j][i] : 0;
    }
    reduce_for_host<STEPS + 1>(reduction, dots);
}

template <int STEPS = ROUND_STEPS>
__global__ void add_multiples(double *x, Basis basis, Multiples y) {
    FOR_EACH (i, basis.count) {
        double change = 0;
#pragma unroll
        for (int j = 0; j < STEPS; j++)
            change += y.of[j] != 0 ? y.of[j] * basis.z[j][i] : 0;
        x[i] += change;
    }
}

// For each z: its products with every M z, and then with the residual.
using Equations = std::array<std::array<double, ROUND_STEPS + 1>, ROUND_STEPS>;

// By Gauss-Jordan elimination. It stops at a z that adds nothing to those before it.
inline Multiples solve_for_multiples(Equations rows, int count) {
    constexpr double ROUNDING = 1e-6;
    const Equations given = rows;
    Multiples y = {};
    int used = 0;
    for (; used < count && rows[used][used] > ROUNDING * fabs(given[used][used]); used++)
        for (int row = 0; row < count; row++) {
            const double share = row != used ? rows[row][used] / rows[used][used] : 0;
            for (int column = 0; column <= ROUND_STEPS; column++)
                rows[row][column] -= share * rows[used][column];
        }
    for (int row = 0; row < used; row++)
        y.of[row] = rows[row][ROUND_STEPS] / rows[row][row];
    return y;
}

// The v are left at whatever length they come.
class ArnoldiRound {
  public:
    ArnoldiRound(const Basis &basis, double residual_norm) : basis(basis), norms{residual_norm} {}

    int steps() const {
        return taken;
    }

    // A new v that is only rounding means that the space holds the answer already.
    bool is_over() const {
        return taken == ROUND_STEPS || is_exhausted;
    }

    // Once the caller has put the preconditioner's answer for v[steps()] in z[steps()].
    template <typename Matrix>
    void take_step(const Queue &queue, const Matrix &matrix) {
        constexpr double ROUNDING = 1e-6;
        const int j = taken++;
        float *w = basis.v[j + 1];
        launch(queue, threads_for(matrix), multiply_and_project<ROUND_STEPS, Matrix>, w, basis.z[j],
               matrix, basis, j, queue.reduction);
        const Totals dots = totals_of(queue);
        double removed = 0;
        for (int i = 0; i <= j; i++) {
            parts[j].of[i] = dots.of[i] / (norms[i] * norms[i]);
            removed = hypot(removed, dots.of[i] / norms[i]);
        }
        launch(queue, basis.count, orthogonalise<>, w, basis, parts[j], queue.reduction);
        norms[j + 1] = sqrt(totals_of(queue).of[0]);
        is_exhausted = !(norms[j + 1] > ROUNDING * removed);
    }

    void add_best_sum(const Queue &queue, double *x) const {
        Equations rows = {};
        for (int row = 0; row < taken; row++) {
            launch(queue, basis.count, test_basis<>, basis.z[row], basis, taken, queue.reduction);
            const Totals with_v = totals_of(queue);
            rows[row][ROUND_STEPS] = with_v.of[0];
            for (int j = 0; j < taken; j++) {
                rows[row][j] = with_v.of[j + 1];
                for (int i = 0; i <= j; i++)
                    rows[row][j] += parts[j].of[i] * with_v.of[i];
            }
        }
        launch(queue, basis.count, add_multiples<>, x, basis, solve_for_multiples(rows, taken));
    }

  private:
    Basis basis;
    double norms[ROUND_STEPS + 1];
    Multiples parts[ROUND_STEPS] = {}; // the columns of H, which also has 1 below its diagonal
    int taken = 0;
    bool is_exhausted = false;
};

} // namespace relax
