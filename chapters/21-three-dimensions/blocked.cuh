// Several Jacobi sweeps in one pass, as a block walks a tile up through the planes.
#pragma once

#include "patches.cuh"
#include "reduce.cuh"

// Stage s holds the latest plane that has had s sweeps, and the sums of five of its neighbours. It
// is given the plane above, finishes its own, and hands that to the next stage.
template <int DEPTH>
static __global__ void __launch_bounds__(TILE_THREADS, 1) sweep_blocked(Pass pass, Cut cut) {
    __shared__ Rims rims[2];
    const Volume v = pass.volume;
    const Share share = own_share(v, cut);
    const int first = max(share.planes.first - DEPTH, 0), end = min(share.planes.end + DEPTH, v.nz);
    Patch own[DEPTH] = {}, five[DEPTH] = {}, ahead = load_patch(pass, share, first, end);
    int set = 0;
    real largest = 0;

    for (int k = first; k < share.planes.end + DEPTH; k++) {
        const Patch before = own[DEPTH - 1]; // what the last sweep will replace
        Patch handed = ahead;
        ahead = load_patch(pass, share, k + 1, end);
#pragma unroll
        for (int s = 0; s < DEPTH; s++, set = 1 - set) {
            const unsigned is_fixed = is_inner(k - 1 - s, v.nz) ? share.is_fixed : ~0U;
            publish_rims(&rims[set], handed);
            const Patch finished = finish_patch(five[s], handed, own[s], is_fixed);
            __syncthreads(); // this set's rims are all there, and nobody needs the other's
            five[s] = sum_of_five(own[s], handed, rims[set]);
            own[s] = handed;
            handed = finished;
            if (s == (DEPTH - 1) / 2) // halfway, when the loads and stores are out of the way
                prefetch_patch(pass, share, k + 2, end);
        }
        store_patch(pass, share, k - DEPTH, handed);
        if (pass.largest && k - DEPTH >= share.planes.first)
            largest = larger_real(largest, largest_update(share, handed, before));
    }
    if (pass.largest)
        keep_largest(pass.largest, largest);
}

template <int DEPTH>
static int launch_at_depth(Pass pass) {
    const Cut cut = cut_volume(pass.volume, DEPTH, (const void *)sweep_blocked<DEPTH>);
    const size_t blocks = divide_up(pass.volume.nz - 2, cut.planes) * cut.x.count * cut.y.count;
    sweep_blocked<DEPTH><<<blocks, dim3(WARP, WARPS)>>>(pass, cut);
    return DEPTH;
}

// Registers cannot be indexed at run time, so each depth is a kernel of its own.
static int launch_blocked(Pass pass, int depth, dim3 /*block*/) {
    int (*const launches[])(Pass) = {launch_at_depth<1>, launch_at_depth<2>, launch_at_depth<3>,
                                     launch_at_depth<4>};
    return launches[depth - 1](pass);
}
