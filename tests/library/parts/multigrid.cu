// Multigrid with no physics and no outer Krylov method: the hierarchy of a square grid of
// resistors, and its cycle as the preconditioner of Richardson's iteration, x = x + M(b - A x).
#include "common/library/device/reduce.cuh"
#include "common/library/matrix/product.cuh"
#include "common/library/multigrid/cycle.cuh"
#include "common/library/multigrid/precision.cuh"
#include "fixture.cuh"

// The conductances are scattered from 1 / contrast to 1, and the left side is anchored.
static Hierarchy hierarchy_of_grid(Fixture &f, int side, double contrast, double anchor = 1,
                                   bool uses_boxes = true) {
    const int count = side * side;
    vector<double> across(count), up(count), anchors(count);
    for (int i = 0; i < count; i++) {
        across[i] = i % side < side - 1 ? pow(contrast, noise(2 * i) - 1) : 0;
        up[i] = i / side < side - 1 ? pow(contrast, noise(2 * i + 1) - 1) : 0;
        anchors[i] = i % side == 0 ? anchor / contrast : 0;
    }
    const Stencil net = {.count = count,
                         .axes = 2,
                         .along = {{.faces = f.upload(across), .stride = 1},
                                   {.faces = f.upload(up), .stride = side}},
                         .anchors = f.upload(anchors)};
    const Lattice lattice = {.cells = {side, side, 1}, .grids = uses_boxes ? 1 : 0};
    AlternatingArenas scratch(&f.memory, 1 << 20);
    Hierarchy h =
        build_hierarchy(f.queue, f.arena, scratch, rounded_copy(f.queue, f.arena, net), lattice);
    check(cudaStreamSynchronize(f.queue.stream));
    return h;
}

template <typename Matrix>
__global__ void sum_energy(Matrix matrix, const double *x, Reduction reduction) {
    double energy[1] = {};
    for_each_product(matrix, Stored<double>{x},
                     [&](int, double own, double Ax) { energy[0] += own * Ax; });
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
template <typename Real>
__global__ void set_residual(Residual<Real> r, const double *x, RoundedStencil net) {
    for_each_product(net, Stored<double>{x},
                     [&](int i, double, double Ax) { r.set(i, (Real)-Ax); });
}

template <typename Real>
__global__ void add(double *x, const Real *z, int count) {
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
template <typename Real>
static double richardson_rate(Fixture &f, const Hierarchy &h) {
    const int count = h.finest.count;
    const auto cycle = k_cycle_for(h, f.arena, f.arena.take<Real>(count));
    Real *z = f.arena.take<Real>(count);
    double *x = upload_noise(f, count);
    double worst = 0;
    for (int step = 0; step < 12; step++) {
        const double before = energy_of(f, h.finest, x);
        launch(f.queue, count, set_residual<Real>, cycle->r, x, h.finest);
        cycle->apply(f.queue, z);
        launch(f.queue, count, add<Real>, x, z, count);
        const double rate = sqrt(energy_of(f, h.finest, x) / before);
        require(rate < 1, "every step lowers the error");
        worst = fmax(worst, rate);
    }
    return worst;
}

// Jacobi alone would have a rate above 0.999 on the larger grids.
static void richardsons_iteration_converges_quickly(Fixture &f) {
    for (const bool uses_boxes : {true, false}) {
        for (const int side : {12, 96, 200})
            require(richardson_rate<float>(f, hierarchy_of_grid(f, side, 1, 1, uses_boxes)) <= 0.6,
                    "the rate does not grow with the grid");
        require(richardson_rate<float>(f, hierarchy_of_grid(f, 96, 1e6, 1, uses_boxes)) <= 0.9,
                "it converges on a rough material too");
    }
}

static void a_uniform_grid_is_cut_into_whole_boxes(Fixture &f) {
    const Hierarchy h = hierarchy_of_grid(f, 60, 1);
    const vector<int> aggregates = f.download(h.levels[0].aggregate_of, 60 * 60);
    for (int i = 0; i < 60 * 60; i++)
        require(aggregates[i] == i / 60 / 3 * 20 + i % 60 / 3, "a node is in its box's aggregate");
}

// A weak anchor makes the condition number about 4 side / anchor.
static void float_is_chosen_only_where_it_does_as_well(Fixture &f) {
    const Hierarchy held = hierarchy_of_grid(f, 50, 1, 1e-9),
                    loose = hierarchy_of_grid(f, 50, 1, 1e-11);
    require(float_suffices(f.queue, f.arena, held), "float suffices at 2e11");
    require(!float_suffices(f.queue, f.arena, loose), "it does not at 2e13");
    require(fabs(richardson_rate<float>(f, held) - richardson_rate<double>(f, held)) <= 0.01,
            "where it suffices, the rate is the same");
}

int main() {
    return run_tests({every_level_is_a_galerkin_product, richardsons_iteration_converges_quickly,
                      a_uniform_grid_is_cut_into_whole_boxes,
                      float_is_chosen_only_where_it_does_as_well});
}
