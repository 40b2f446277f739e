// Flexible GMRES, for a matrix that need not be positive definite, restarted after a few steps.
//
// Step j preconditions v_j to get z_j, and takes from A z_j its parts along v_0 to v_j. What is
// left is v_j+1. So A Z = V H for a small matrix H, and the host can find which sum of the z leaves
// the least residual. The v and z are floats. That limits only what one round gains, since each
// starts from a residual that is worked out in double.
#pragma once

#include <array>

#include "common/library/device/reduce.cuh"
#include "common/library/matrix/product.cuh"

namespace relax {

enum { GMRES_STEPS = 4 };

struct Basis {
    int count;
    float *v[GMRES_STEPS + 1], *z[GMRES_STEPS]; // v[0] is the residual
};

struct Multiples {
    double of[GMRES_STEPS];
};

template <int STEPS = GMRES_STEPS, typename Matrix>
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

template <int STEPS = GMRES_STEPS>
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

template <int STEPS = GMRES_STEPS>
__global__ void add_multiples(double *x, Basis basis, Multiples y) {
    FOR_EACH (i, basis.count) {
        double change = 0;
#pragma unroll
        for (int j = 0; j < STEPS; j++)
            change += y.of[j] != 0 ? y.of[j] * basis.z[j][i] : 0;
        x[i] += change;
    }
}

// One round. The v are left at whatever length they come, and H is for those vectors at unit
// length.
class GmresRound {
  public:
    GmresRound(const Basis &basis, double residual_norm)
        : basis(basis), norms{residual_norm}, right{residual_norm} {}

    int steps() const {
        return taken;
    }

    // A new v that is only rounding means that the space holds the answer already.
    bool is_over() const {
        return taken == GMRES_STEPS || is_exhausted;
    }

    // Once the caller has put M(v[steps()]) in z[steps()].
    template <typename Matrix>
    void take_step(const Queue &queue, const Matrix &matrix) {
        constexpr double ROUNDING = 1e-6;
        const int j = taken++;
        float *w = basis.v[j + 1];
        launch(queue, threads_for(matrix), multiply_and_project<GMRES_STEPS, Matrix>, w, basis.z[j],
               matrix, basis, j, queue.reduction);
        const Totals dots = totals_of(queue);
        Multiples parts = {};
        double removed = 0;
        for (int i = 0; i <= j; i++) {
            columns[j][i] = dots.of[i] / norms[i];
            parts.of[i] = columns[j][i] / norms[i];
            removed = hypot(removed, columns[j][i]);
        }
        launch(queue, basis.count, orthogonalise<>, w, basis, parts, queue.reduction);
        columns[j][j + 1] = norms[j + 1] = sqrt(totals_of(queue).of[0]);
        is_exhausted = !(norms[j + 1] > ROUNDING * removed);
    }

    // Givens rotations make H triangular, and back substitution then solves the least-squares
    // problem.
    void add_best_sum(const Queue &queue, double *x) {
        for (int j = 0; j < taken; j++) {
            const double angle = atan2(columns[j][j + 1], columns[j][j]);
            for (int later = j; later < taken; later++)
                rotate(columns[later], j, angle);
            rotate(right, j, angle);
        }
        Multiples y = {};
        for (int j = taken - 1; j >= 0; j--) {
            y.of[j] = columns[j][j] != 0 ? right[j] / columns[j][j] : 0;
            for (int i = 0; i < j; i++)
                right[i] -= y.of[j] * columns[j][i];
        }
        launch(queue, basis.count, add_multiples<>, x, basis, y);
    }

  private:
    using Column = std::array<double, GMRES_STEPS + 1>;

    static void rotate(Column &column, int row, double angle) {
        const double upper = column[row], lower = column[row + 1];
        column[row] = cos(angle) * upper + sin(angle) * lower;
        column[row + 1] = cos(angle) * lower - sin(angle) * upper;
    }

    Basis basis;
    Column norms, right, columns[GMRES_STEPS] = {};
    int taken = 0;
    bool is_exhausted = false;
};

} // namespace relax
