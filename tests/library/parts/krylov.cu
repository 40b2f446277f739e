// Conjugate gradients with no multigrid: on a matrix of the test's own, preconditioned by its
// diagonal. In exact arithmetic they take as many steps as that has distinct eigenvalues.
#include "common/library/krylov/cg.cuh"
#include "common/library/krylov/short_cg.cuh"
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

template <typename Real>
__global__ void divide_by_diagonal(Real *z, Residual<Real> r) {
    FOR_EACH (i, COUNT)
        z[i] = (Real)(r(i) / Blocks::diagonal(i));
}

__global__ void invert_diagonal(BFloat16 *inverse_diagonal) {
    FOR_EACH (i, COUNT)
        inverse_diagonal[i] = to_bfloat16(1 / Blocks::diagonal(i));
}

template <typename Real>
struct Jacobi final : Preconditioner<Real> {
    explicit Jacobi(Fixture &f) {
        BFloat16 *inverse_diagonal = f.arena.take<BFloat16>(COUNT);
        launch(f.queue, COUNT, invert_diagonal, inverse_diagonal);
        this->r = {.scaled = f.arena.take<Real>(COUNT), .inverse_diagonal = inverse_diagonal};
    }
    void apply(const Queue &queue, Real *z) const override {
        launch(queue, COUNT, divide_by_diagonal<Real>, z, this->r);
    }
};

template <typename Real>
static Cg<Real> cg_from(Fixture &f, const Jacobi<Real> &jacobi, const vector<double> &guess) {
    Cg<Real> cg = cg_for(COUNT, f.upload(guess), f.arena.take<Real>(COUNT), f.arena);
    cg.preconditioner = &jacobi;
    return cg;
}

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

template <typename Real>
static vector<double> solution_after(Fixture &f, int steps, double scale = 1) {
    const Jacobi<Real> jacobi(f);
    const Cg<Real> cg = cg_from(f, jacobi, vector<double>(COUNT));
    vector<double> b = right_hand_side();
    for (double &value : b)
        value *= scale;
    restart_cg(f.queue, Blocks{}, cg, f.upload(b));
    for (int step = 0; step < steps; step++)
        queue_cg_iteration(f.queue, Blocks{}, Blocks{}, cg);
    vector<double> x = f.download(cg.x, COUNT);
    for (double &value : x)
        value /= scale;
    return x;
}

static void needs_a_step_for_each_eigenvalue(Fixture &f) {
    const auto error_after = [&](int steps) {
        return errors_of(solution_after<double>(f, steps)).norm;
    };
    require(error_after(EIGENVALUES - 1) > 1e-2, "three steps are too few");
    require(error_after(EIGENVALUES) < 1e-10, "four steps solve it");
}

static void float_directions_reach_doubles_accuracy_at_any_scale(Fixture &f) {
    for (const double scale : {1e-90, 1.0, 1e90})
        require(errors_of(solution_after<float>(f, 5 * EIGENVALUES, scale)).norm < 1e-10,
                "a few more steps solve it");
}

__global__ void set_input(Residual<double> r, const double *b) {
    FOR_EACH (i, COUNT)
        r.set(i, b[i]);
}

static void the_short_form_takes_the_same_steps(Fixture &f) {
    const Jacobi<double> jacobi(f);
    const ShortCg<double> cg = short_cg_for(jacobi, COUNT, f.arena);
    for (const int steps : {1, 2}) {
        launch(f.queue, COUNT, set_input, jacobi.r, f.upload(right_hand_side()));
        queue_short_cg(f.queue, Blocks{}, cg, steps);
        const vector<double> x = f.download(cg.x, COUNT),
                             expected = solution_after<double>(f, steps);
        for (int i = 0; i < COUNT; i++)
            require(fabs(x[i] - expected[i]) <= 1e-12, "x is the same");
    }
}

static void reports_its_progress_truly(Fixture &f) {
    const Jacobi<double> jacobi(f);
    vector<double> x(COUNT, 3);
    const Cg<double> cg = cg_from(f, jacobi, x);
    const Errors start = errors_of(x);
    const auto is_near = [](double a, double b, double scale) {
        return fabs(a - b) <= 1e-12 * scale;
    };
    const double norm = restart_cg(f.queue, Blocks{}, cg, f.upload(right_hand_side()));
    require(is_near(norm, start.residual_norm, norm), "a restart finds the guess's residual");
    for (int step = 0; step < EIGENVALUES; step++) {
        const Errors before = errors_of(x);
        queue_cg_iteration(f.queue, Blocks{}, Blocks{}, cg);
        const CgProgress progress = read_cg_progress(f.queue, cg);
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
    return run_tests({needs_a_step_for_each_eigenvalue,
                      float_directions_reach_doubles_accuracy_at_any_scale,
                      the_short_form_takes_the_same_steps, reports_its_progress_truly});
}
