// Each feature from C, on a bar with a known answer. It is also built for relaxcc's checker, where
// the library's kernels run as CUDA.
#include <cuda_runtime.h>
#include <math.h>
#include <relax/solver.h>
#include <stdio.h>
#include <stdlib.h>

#include <vector>

using Array = std::vector<double>;

// The bar lies along x. It has more cells than a block has threads.
enum { LENGTH = 20, WIDTH = 15, CELLS = LENGTH * WIDTH };

static relax_solver *solver = NULL;

static void require(bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "not so: %s. %s\n", what, relax_message(solver));
    exit(1);
}

static bool is_near(double found, double wanted) {
    return fabs(found - wanted) <= 1e-7 * fabs(wanted);
}

static relax_problem bar_of(const Array &k, relax_side low, relax_side high) {
    relax_problem problem = {{LENGTH, WIDTH}, {}, {low, high}};
    problem.conductivity = k.data();
    return problem;
}

// Each member has its own k, flux and h, and they differ hugely in scale.
static void solve_a_batch_from_a_flux_to_a_film() {
    const double ks[] = {2, 3e-20}, fluxes[] = {5, 7e10}, hs[] = {4, 1e-20};
    Array k, flux, h, u(2 * CELLS), faces(2 * (CELLS + WIDTH));
    for (int member = 0; member < 2; member++) {
        k.insert(k.end(), CELLS, ks[member]);
        flux.insert(flux.end(), WIDTH, fluxes[member]);
        h.insert(h.end(), WIDTH, hs[member]);
    }
    relax_problem problem = bar_of(k, RELAX_FLUX, RELAX_CONVECTIVE);
    problem.batch = 2;
    problem.side_h_arrays[1] = h.data();
    relax_load load = {};
    load.side_arrays[0] = flux.data();
    double flows[2][7] = {}, *const wanted[3] = {faces.data()};
    require(!relax_set_up(solver, &problem) && !relax_solve(solver, &load, u.data(), NULL, NULL) &&
                !relax_batch_flows(solver, flows) && !relax_fluxes(solver, &load, u.data(), wanted),
            "a batch is solved");
    for (int m = 0; m < 2; m++) {
        require(is_near(u[m * CELLS], fluxes[m] * (1 / hs[m] + (LENGTH - 0.5) / ks[m])),
                "the resistances add");
        require(is_near(flows[m][1], -fluxes[m] * WIDTH), "the heat leaves by the film");
    }
    for (size_t face = 0; face < faces.size(); face++)
        require(is_near(faces[face], fluxes[face / (CELLS + WIDTH)]), "each face has the flux");
}

// The drop beside the pinned cells is far below the last digit of u.
static void pin_one_end_and_update() {
    Array along(CELLS, 1e12), across(CELLS, 1e11), u(CELLS), values(CELLS, 301);
    std::vector<unsigned char> pinned(CELLS);
    relax_problem problem = {{LENGTH, WIDTH}, {}, {RELAX_INSULATED, RELAX_FIXED}};
    problem.conductivity_along[0] = along.data();
    problem.conductivity_along[1] = across.data();
    problem.pinned = pinned.data();
    relax_load load = {NULL, {0, 300}};
    load.pinned_values = values.data();
    for (const int k : {2, 3}) {
        for (int row = 0; row < WIDTH; row++)
            pinned[row * LENGTH] = 1, along[row * LENGTH + 9] = k;
        relax_report report = {};
        require(!relax_update(solver, &problem) &&
                    !relax_solve(solver, &load, u.data(), NULL, &report),
                "an update is solved");
        require(u[0] == 301 && is_near(report.pinned_flow, WIDTH * k),
                "the poor layer sets the flow");
        require(report.kept_aggregates == (k == 3), "a small change keeps the aggregates");
    }
}

static void project_noise_and_start_from_a_guess() {
    const Array k(CELLS, 1);
    Array f(CELLS), u(CELLS);
    for (int cell = 0; cell < CELLS; cell++)
        f[cell] = 1e-16 * sin((double)cell * cell);
    const relax_problem problem = bar_of(k, RELAX_PERIODIC, RELAX_PERIODIC);
    const relax_load load = {f.data(), {}, u.data()};
    const relax_options close = {1e-10};
    relax_report report = {};
    require(!relax_set_up(solver, &problem) &&
                !relax_solve(solver, &load, u.data(), &close, NULL) &&
                !relax_solve(solver, &load, u.data(), NULL, &report),
            "noise is a source");
    require(report.iterations == 1, "the guess is the answer");
}

// A slit of h cells has a permeability of h^2 / 12 + 1 / 6, and a pressure that falls steadily.
static void seep_along_a_slit() {
    std::vector<unsigned char> pores(CELLS, 1);
    for (int x = 0; x < LENGTH; x++)
        pores[x] = 0, pores[LENGTH + x] = x == 7, pores[2 * LENGTH + x] = 0; // and a sealed pore
    const double h = WIDTH - 3, wanted = 4 * (h * h / 12 + 1.0 / 6) * h / WIDTH;
    relax_sample sample = {{LENGTH, WIDTH}, {2, 2}, pores.data(), RELAX_WALLS};
    Array faces(CELLS + WIDTH), pressure(CELLS);
    relax_flow flow = {{faces.data()}, pressure.data()};
    double value = 0, through_outlet = 0;
    require(!relax_permeability(solver, &sample, 0, &value, &flow, NULL, NULL) &&
                is_near(value, wanted),
            "a slit has its permeability");
    for (int row = 0; row < WIDTH; row++)
        through_outlet += faces[row * (LENGTH + 1) + LENGTH];
    require(fabs(through_outlet / WIDTH / wanted - 1) < 1e-4 &&
                fabs(pressure[5 * LENGTH + 9] - 2 * (LENGTH - 9.5)) < 1e-3,
            "the fields are the slit's");
    require(is_near(flow.porosity, (h * LENGTH + 1) / CELLS) &&
                is_near(flow.flowing_share, h * LENGTH / (h * LENGTH + 1)) &&
                pressure[LENGTH + 7] == 0,
            "a sealed pore carries nothing");
    require(!relax_permeability(solver, &sample, 1, &value, NULL, NULL, NULL) && value == 0,
            "nothing crosses the solid");

    const relax_options hasty = {0, 0, 1}, close = {1e-9};
    require(relax_permeability(solver, &sample, 0, &value, NULL, &hasty, NULL) ==
                    RELAX_NOT_CONVERGED &&
                value == 0,
            "a solve that ends early gives no value");
    double tensor[3][3] = {};
    sample.sides = RELAX_ALL_PERIODIC;
    require(!relax_permeability_tensor(solver, &sample, tensor, NULL, &close, NULL) &&
                is_near(tensor[0][0], wanted) && tensor[1][1] == 0 && tensor[0][1] == 0,
            "the tensor has one entry");
}

// Swapping two axes of a sample must swap its permeabilities.
static void seep_through_grains_with_each_kind_of_side() {
    enum { N = 7 };
    std::vector<unsigned char> pores(N * N * N), turned(N * N * N);
    for (int cell = 0; cell < N * N * N; cell++)
        turned[cell % N * N * N + cell / N % N * N + cell / (N * N)] = pores[cell] =
            sin((double)cell * cell) < 0.7;
    for (const relax_sample_sides sides : {RELAX_WALLS, RELAX_SLIP_WALLS, RELAX_ALL_PERIODIC}) {
        const relax_sample one = {{N, N, N}, {}, pores.data(), sides},
                           other = {{N, N, N}, {}, turned.data(), sides};
        double along_x = 0, along_z = 0;
        require(!relax_permeability(solver, &one, 0, &along_x, NULL, NULL, NULL) &&
                    !relax_permeability(solver, &other, 2, &along_z, NULL, NULL, NULL),
                "grains are solved");
        require(along_x > 0 && fabs(along_z / along_x - 1) < 2e-5, "no axis is special");
    }
}

static void homogenise_layers_in_the_callers_memory() {
    static int held = 0, most_held = 0;
    const relax_allocator allocator = {[](void *, size_t bytes) {
                                           void *memory = NULL;
                                           cudaMallocManaged(&memory, bytes);
                                           most_held = ++held > most_held ? held : most_held;
                                           return memory;
                                       },
                                       [](void *, void *memory) {
                                           held--;
                                           cudaFree(memory);
                                       }};
    Array k(CELLS);
    for (int cell = 0; cell < CELLS; cell++)
        k[cell] = cell % LENGTH < LENGTH / 2 ? 1 : 3;
    const relax_problem problem = bar_of(k, RELAX_INSULATED, RELAX_INSULATED);
    const relax_options close = {1e-10};
    double tensor[3][3] = {};
    require(!relax_set_allocator(solver, &allocator) &&
                !relax_effective_tensor(solver, &problem, tensor, &close, NULL),
            "there is a tensor");
    require(is_near(tensor[0][0], 1.5) && is_near(tensor[1][1], 2), "it has the two means");
    relax_destroy(solver);
    solver = NULL;
    require(most_held > 0 && held == 0, "the caller's memory is used, and given back");
}

int main() {
    require(relax_devices() > 0 && !relax_create(&solver, -1), "there is a device");
    solve_a_batch_from_a_flux_to_a_film();
    pin_one_end_and_update();
    project_noise_and_start_from_a_guess();
    seep_along_a_slit();
    seep_through_grains_with_each_kind_of_side();
    homogenise_layers_in_the_callers_memory();
}
