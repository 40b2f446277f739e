// Conjugate gradients with no multigrid: on a matrix of the test's own, preconditioned by its
// diagonal. In exact arithmetic they take as many steps as that has distinct eigenvalues.
#include "common/library/krylov/cg.cuh"
#include "fixture.cuh"

enum { COUNT = 600, EIGENVALUES = 4 };

// Unknowns 2n and 2n + 1 are coupled by the block s [1 c; c 1], where s runs from 1 to 1e6 and c is
// 0.5 or 0.9. Over its diagonal, the matrix has only the eigenvalues 1 - c and 1 + c.
struct Blocks {
    __host__ __device__ static double diagonal(int i) {
        const int block = i / 2;
        return 1 + 1e6 * block * block / (COUNT * COUNT / 4.0);
    }
    __host__ __device__ static double row_times(int i, double own, double partner) {
        return diagonal(i) * (own + (i / 2 % 2 ? 0.9 : 0.5) * partner);
    }
};

template <typename Vector, typename Use>
__device__ void for_each_product(const Blocks &, Vector x, Use use) {
    FOR_EACH (i, COUNT)
        use(i, x(i), Blocks::row_times(i, x(i), x(i ^ 1)));
}

static int threads_for(const Blocks &) {
    return COUNT;
}

__global__ void divide_by_diagonal(double *z, const double *r, Projection projection,
                                   Reduction reduction) {
    double dot = 0;
    FOR_EACH (i, COUNT) {
        z[i] = r[i] / Blocks::diagonal(i);
        dot += projection.onto ? z[i] * projection.onto[i] : 0;
    }
    if (projection.onto)
        projection.finish(reduction, dot);
}

struct Jacobi final : Preconditioner {
    explicit Jacobi(Arena &arena) {
        r.values = arena.take<double>(COUNT);
        z = arena.take<double>(COUNT);
    }
    void apply(const Queue &queue, Projection projection) const override {
        launch(queue, COUNT, divide_by_diagonal, z, r.values, projection, queue.reduction);
    }
};

// The solution is noise(i).
static vector<double> right_hand_side() {
    vector<double> b(COUNT);
    for (int i = 0; i < COUNT; i++)
        b[i] = Blocks::row_times(i, noise(i), noise(i ^ 1));
    return b;
}

struct Errors {
    double norm, energy, residual_norm; // of e, e . A e, and of A e
};

static Errors errors_of(const vector<double> &x) {
    double squares = 0, energy = 0, residual_squares = 0;
    for (int i = 0; i < COUNT; i++) {
        const double e = x[i] - noise(i), Ae = Blocks::row_times(i, e, x[i ^ 1] - noise(i ^ 1));
        squares += e * e, energy += e * Ae, residual_squares += Ae * Ae;
    }
    return {.norm = sqrt(squares), .energy = energy, .residual_norm = sqrt(residual_squares)};
}

static void needs_a_step_for_each_eigenvalue(Fixture &f) {
    const Jacobi jacobi(f.arena);
    const Cg cg = cg_for(jacobi, COUNT, f.arena);
    const auto error_after = [&](int steps) {
        copy(f.queue, cg.r.values, f.upload(right_hand_side()), COUNT);
        queue_cg_steps(f.queue, Blocks{}, cg, steps);
        return errors_of(f.download(cg.x, COUNT)).norm;
    };
    require(error_after(EIGENVALUES - 1) > 1e-2, "three steps are too few");
    require(error_after(EIGENVALUES) < 1e-10, "four steps solve it");
}

static void reports_its_progress_truly(Fixture &f) {
    const Jacobi jacobi(f.arena);
    const Cg cg = cg_for(jacobi, COUNT, f.arena);
    vector<double> x(COUNT, 3);
    copy(f.queue, cg.x, f.upload(x), COUNT);
    const Errors start = errors_of(x);
    const auto is_near = [](double a, double b, double scale) {
        return fabs(a - b) <= 1e-12 * scale;
    };
    const double norm = restart_cg(f.queue, Blocks{}, cg, f.upload(right_hand_side()));
    require(is_near(norm, start.residual_norm, norm), "a restart finds the guess's residual");
    for (int step = 0; step < EIGENVALUES; step++) {
        const Errors before = errors_of(x);
        queue_cg_iteration(f.queue, Blocks{}, cg);
        const CgProgress progress = read_cg_progress(f.queue);
        x = f.download(cg.x, COUNT);
        const Errors after = errors_of(x);
        double lowest = INFINITY, highest = -INFINITY;
        for (const double value : x)
            lowest = fmin(lowest, value), highest = fmax(highest, value);
        require(progress.lowest == lowest && progress.highest == highest, "the range is right");
        require(is_near(progress.residual_norm, after.residual_norm, norm),
                "the residual is right");
        require(is_near(progress.energy_decrease, before.energy - after.energy, start.energy),
                "the decrease in energy is right");
    }
    require(errors_of(x).norm < 1e-10, "four steps from a guess solve it");
}

int main() {
    return run_tests({needs_a_step_for_each_eigenvalue, reports_its_progress_truly});
}
