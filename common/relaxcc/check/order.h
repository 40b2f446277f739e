// Whether an earlier access is sure to come before the one that is being made.
#pragma once

#include "common/relaxcc/check/fences.h"
#include "common/relaxcc/check/timeline.h"
#include "common/relaxcc/runtime/block.h"

namespace check {

struct WarpOrder {
    Stamp all_met;
    Stamp heard[warpSize][warpSize]; // [a][b]: lane a follows what lane b did before this time
};

// What one block leaves here is earlier than all that the next does, so it needs no clearing.
struct BlockOrder {
    Stamp start, barrier;
    Stamp touched_shared[cpu::LARGEST_BLOCK]; // when each thread last did
    WarpOrder warps[cpu::LARGEST_BLOCK / warpSize];
};

extern BlockOrder *block_order; // of the running block

inline bool has_touched_shared(int thread) {
    return block_order->touched_shared[thread] >= block_order->start;
}

void enter_block(bool resumed);
void pass_barrier();
void pass_grid_barrier();
void meet_lanes(int warp, unsigned lanes, bool all_that_live);

inline bool is_before_in_block(Stamp earlier, Stamp mine) {
    const unsigned other = thread_of(earlier), self = thread_of(mine);
    if (earlier < now.barrier || other == self)
        return true;
    if (other / warpSize == self / warpSize) {
        const WarpOrder &warp = block_order->warps[self / warpSize];
        if (earlier < warp.all_met || earlier < warp.heard[self % warpSize][other % warpSize])
            return true;
    }
    return !now.blocks_apart && has_acquired(earlier, cpu::running_block->rank);
}

bool is_before_from_afar(Stamp earlier, Stamp mine);

inline bool is_before(Stamp earlier, Stamp mine) {
    if (earlier < now.settled)
        return true;
    if (earlier >= now.run_start)
        return is_before_in_block(earlier, mine);
    return !(now.blocks_apart && earlier >= now.period_start) && is_before_from_afar(earlier, mine);
}

// How far apart two accesses are, which decides the cure for a race between them.
enum class Distance { lanes, warps, blocks, streams, host };
Distance distance_between(Stamp earlier, Stamp mine);

} // namespace check
