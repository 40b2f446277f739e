#include "sor_strip.cuh"
#include "sor_tile.cuh"

static int launch_tiles(Pass pass, int depth, dim3 block) {
    sor_in_tiles<<<tile_count(pass.grid, SOR_TILE_Y, 2 * depth), block>>>(pass, depth);
    return depth;
}

template <int DEPTH>
static int launch_at_depth(Pass pass) {
    const Strips strips = cut_into_strips(pass.grid, 2 * DEPTH, (const void *)sor_in_strips<DEPTH>);
    sor_in_strips<DEPTH><<<strips.count, WARP>>>(pass, strips);
    return DEPTH;
}

// Registers cannot be indexed at run time, so each depth is a kernel of its own.
static int launch_strips(Pass pass, int depth, dim3) {
    if (depth >= SOR_DEEPEST)
        return launch_at_depth<SOR_DEEPEST>(pass);
    return depth >= SOR_DEEPEST / 2 ? launch_at_depth<SOR_DEEPEST / 2>(pass)
                                    : launch_at_depth<1>(pass);
}

// Puts a ring of the edges' temperatures round the cells. That leaves their colours as they were.
static Result solve(Launcher *launch, const Problem *problem, const Settings *settings, Field T) {
    const Edges edges = problem->edges;
    Field ringed = field_create(T.nx + 2, T.ny + 2);
    for (size_t i = 0; i < ringed.nx; i++)
        AT(ringed, 0, i) = edges.bottom, AT(ringed, T.ny + 1, i) = edges.top;
    for (size_t j = 0; j < T.ny; j++) {
        AT(ringed, j + 1, 0) = edges.left, AT(ringed, j + 1, T.nx + 1) = edges.right;
        memcpy(&AT(ringed, j + 1, 1), &AT(T, j, 0), T.nx * sizeof(real));
    }

    const Result result = iterate(launch, problem->unknowns, problem, settings, ringed);

    for (size_t j = 0; j < T.ny; j++)
        memcpy(&AT(T, j, 0), &AT(ringed, j + 1, 1), T.nx * sizeof(real));
    field_free(&ringed);
    return result;
}

extern "C" Result sor_shared_tile(const Problem *problem, const Settings *settings, State *state) {
    return solve(launch_tiles, problem, settings, state->T);
}

extern "C" Result sor_registers(const Problem *problem, const Settings *settings, State *state) {
    return solve(launch_strips, problem, settings, state->T);
}
