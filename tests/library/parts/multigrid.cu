// Multigrid with no physics and no outer Krylov method: the hierarchy of a square grid of
// resistors, and its cycle as the preconditioner of Richardson's iteration, x = x + M(b - A x).
#include "common/library/matrix/product.cuh"
#include "common/library/multigrid/cycle.cuh"
#include "fixture.cuh"

__global__ void fill_grid(Stencil net, int side, const double *conductances) {
    FOR_EACH (i, net.count) {
        net.along[0].faces.set(i, i % side < side - 1 ? conductances[2 * i] : 0);
        net.along[1].faces.set(i, i / side < side - 1 ? conductances[2 * i + 1] : 0);
        net.anchors.set(i, i % side == 0 ? 1 : 0);
    }
}

// The conductances are scattered from 1 to `contrast`, and the left side is anchored.
static Hierarchy hierarchy_of_grid(Fixture &f, int side, double contrast) {
    const int count = side * side;
    const auto doubles = [&] {
        return SplitDoubles{.upper = f.arena.take<int>(count), .lower = f.arena.take<int>(count)};
    };
    const Stencil net = {
        .count = count,
        .axes = 2,
        .along = {{.faces = doubles(), .stride = 1}, {.faces = doubles(), .stride = side}},
        .anchors = doubles()};
    vector<double> conductances(2 * count);
    for (int n = 0; n < 2 * count; n++)
        conductances[n] = pow(contrast, noise(n));
    launch(f.queue, count, fill_grid, net, side, f.upload(conductances));
    AlternatingArenas scratch(&f.memory, 1 << 20);
    Hierarchy h = build_hierarchy(f.queue, f.arena, scratch, net);
    check(cudaStreamSynchronize(f.queue.stream));
    return h;
}

template <typename Matrix>
__global__ void sum_energy(Matrix matrix, const double *x, Reduction reduction) {
    double energy[1] = {};
    for_each_product(matrix, Stored{x}, [&](int, double own, double Ax) { energy[0] += own * Ax; });
    reduce_for_host<1>(reduction, energy);
}

// x . A x
template <typename Matrix>
static double energy_of(Fixture &f, const Matrix &matrix, const double *x) {
    launch(f.queue, threads_for(matrix), sum_energy<Matrix>, matrix, x, f.queue.reduction);
    return totals_of(f.queue).of[0];
}

// That is, x . (P^T A P) x = (P x) . A (P x), as far as the coarse levels' precision goes.
static void every_level_is_a_galerkin_product(Fixture &f) {
    const Hierarchy h = hierarchy_of_grid(f, 60, 1e4);
    const int count = h.finest.count;
    require(h.levels.size() >= 4, "there are several levels");
    int *numbers = f.arena.take<int>(count);
    for (int l = 1; l < (int)h.levels.size(); l++) {
        require(2 * h.levels[l].count <= h.levels[l - 1].count,
                "a level has at most half the nodes");
        number_aggregates(f.queue, h, l, numbers);
        vector<double> coarse(h.levels[l].count), fine;
        for (int i = 0; i < h.levels[l].count; i++)
            coarse[i] = noise(i);
        for (const int number : f.download(numbers, count))
            fine.push_back(number == NONE ? 0 : coarse.at(number));
        const double ratio =
            energy_of(f, VectorCsr<(WARP > 1 ? 2 : 1)>{h.levels[l].net}, f.upload(coarse)) /
            energy_of(f, h.finest, f.upload(fine));
        require(fabs(ratio - 1) <= 2e-6, "a coarse vector has the energy of its prolongation");
    }
}

// With b = 0, x is the error.
__global__ void set_residual(Residual r, const double *x, Stencil net) {
    for_each_product(net, Stored{x}, [&](int i, double, double Ax) { r.set(i, -Ax); });
}

__global__ void add(double *x, const double *z, int count) {
    FOR_EACH (i, count)
        x[i] += z[i];
}

static double *upload_noise(Fixture &f, int count) {
    vector<double> values(count);
    for (int i = 0; i < count; i++)
        values[i] = noise(i);
    return f.upload(values);
}

// The worst factor by which a step multiplies the error's energy norm.
static double richardson_rate(Fixture &f, int side, double contrast) {
    const Hierarchy h = hierarchy_of_grid(f, side, contrast);
    const int count = h.finest.count;
    const auto cycle = k_cycle_for(h, f.arena, f.arena.take<double>(2 * count));
    double *x = upload_noise(f, count);
    double worst = 0;
    for (int step = 0; step < 12; step++) {
        const double before = energy_of(f, h.finest, x);
        launch(f.queue, count, set_residual, cycle->r, x, h.finest);
        cycle->apply(f.queue, {});
        launch(f.queue, count, add, x, cycle->z, count);
        const double rate = sqrt(energy_of(f, h.finest, x) / before);
        require(rate < 1, "every step lowers the error");
        worst = fmax(worst, rate);
    }
    return worst;
}

// Jacobi alone would have a rate above 0.999 on the larger grids.
static void richardsons_iteration_converges_quickly(Fixture &f) {
    for (const int side : {12, 96, 200})
        require(richardson_rate(f, side, 1) <= 0.6, "the rate does not grow with the grid");
    require(richardson_rate(f, 96, 1e6) <= 0.9, "it converges on a rough material too");
}

static void a_projection_changes_nothing_else(Fixture &f) {
    const Hierarchy h = hierarchy_of_grid(f, 30, 100);
    const int count = h.finest.count;
    const auto cycle = k_cycle_for(h, f.arena, f.arena.take<double>(2 * count));
    const double *x = upload_noise(f, count);
    const auto z_after = [&](Projection projection) {
        launch(f.queue, count, set_residual, cycle->r, x, h.finest);
        cycle->apply(f.queue, projection);
        return f.download(cycle->z, count);
    };
    double *coefficient = f.arena.take<double>(1);
    const vector<double> plain = z_after({});
    const vector<double> z = z_after(
        {.onto = x, .denominator = f.upload(vector<double>{4}), .coefficient = coefficient});
    double dot = 0;
    for (int i = 0; i < count; i++) {
        require(fabs(z[i] - plain[i]) <= 1e-13, "z is the same");
        dot += z[i] * noise(i);
    }
    require(fabs(4 * read(f.queue, coefficient) / dot - 1) <= 1e-13, "the coefficient is right");
}

int main() {
    return run_tests({every_level_is_a_galerkin_product, richardsons_iteration_converges_quickly,
                      a_projection_changes_nothing_else});
}
