#include "jacobi_strip.cuh"
#include "jacobi_tile.cuh"

static int launch_tiles(Pass pass, int depth, dim3 block) {
    jacobi_in_tiles<<<tile_count(pass.grid, JACOBI_TILE_Y, depth), block>>>(pass, depth);
    return depth;
}

template <int DEPTH>
static int launch_at_depth(Pass pass) {
    const Strips strips = cut_into_strips(pass.grid, DEPTH, (const void *)jacobi_in_strips<DEPTH>);
    jacobi_in_strips<DEPTH><<<strips.count, WARP>>>(pass, strips);
    return DEPTH;
}

// Registers cannot be indexed at run time, so each depth is a kernel of its own.
static int launch_strips(Pass pass, int depth, dim3) {
    if (depth >= JACOBI_DEEPEST)
        return launch_at_depth<JACOBI_DEEPEST>(pass);
    if (depth >= 8)
        return launch_at_depth<8>(pass);
    return depth >= 4 ? launch_at_depth<4>(pass) : launch_at_depth<1>(pass);
}

extern "C" Result jacobi_shared_tile(const Problem *problem, const Settings *settings,
                                     State *state) {
    return iterate(launch_tiles, 0, problem, settings, state->T);
}

extern "C" Result jacobi_registers(const Problem *problem, const Settings *settings, State *state) {
    return iterate(launch_strips, 0, problem, settings, state->T);
}
