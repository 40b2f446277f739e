#include "batches.cuh"
#include "sor.cuh"

typedef struct {
    real *T;
    Material material;
    Grid grid;
    real omega;
    dim3 blocks, block;
} Sor;

// SOR works in place, so the parity does not matter.
static void launch_sweep(const void *method, int, Tally tally, cudaStream_t stream) {
    const Sor *m = (const Sor *)method;
    for (int colour = RED; colour <= BLACK; colour++) {
        relax_colour<<<m->blocks, m->block, 0, stream>>>(m->T, m->material, m->grid, colour,
                                                         m->omega, tally);
        CHECK_LAUNCH();
    }
}

static Result solve(long batch, bool as_graph, const Problem *problem, const Settings *settings,
                    State *state) {
    const Grid grid = grid_of(problem, boundary_width(problem));
    const dim3 block = block_of(settings);
    const Sor m = {device_zeros(slot_count(grid)),
                   material_of(problem),
                   grid,
                   (real)settings->omega,
                   one_wave((void *)relax_colour, divide_up(grid.half, WIDTH), grid.ny, block),
                   block};
    upload_split(m.T, grid, state->T);

    const Iteration iteration = {launch_sweep, &m, problem->unknowns};
    const Result result = iterate(iteration, batch, as_graph, settings);

    download_split(state->T, m.T, grid);
    device_free(m.T);
    return result;
}

extern "C" Result sor_every_step(const Problem *problem, const Settings *settings, State *state) {
    return solve(1, false, problem, settings, state);
}

extern "C" Result sor_batched(const Problem *problem, const Settings *settings, State *state) {
    return solve(settings->knobs[BATCH], false, problem, settings, state);
}

extern "C" Result sor_graph(const Problem *problem, const Settings *settings, State *state) {
    return solve(settings->knobs[BATCH], true, problem, settings, state);
}
