// The happens-before relation: whether CUDA would order two accesses on any GPU, and not merely in
// this run. Two accesses that it does not order may be a race, which races.h decides.
//
// The invariant. The checker runs one thread at a time, in an order that a GPU could have chosen,
// and its clock ticks at every synchronisation. So if A happens before B, then A has already run
// when B does, and a tick separates them unless one thread made both. All that the running thread
// is ordered after can therefore be kept as a few times, each of which vouches for some threads:
//
//     an access made by             happens before this one if its stamp is less than
//     anyone                        now.settled
//     a thread of this launch       grid_barrier, the last grid.sync()
//     a thread of this block        now.barrier, the last __syncthreads()
//     a lane of this warp           WarpOrder::all_met, the last meeting of the whole warp
//     lane b, when this is lane a   WarpOrder::clocks[a][b], from meetings of part of the warp
//
// The functions here keep that table true whenever threads synchronise or another block runs. A
// "meeting" is any call that lanes make together, such as __syncwarp(), a shuffle or a vote.
//
// Three more things give order: being the same thread, the order of streams, events and the host's
// waits (timeline.h), and a fence followed by a flag (fences.h). is_before() tries them all.
//
// None of these times needs clearing. One that is left from an earlier block or launch is less
// than every stamp of the present one, and so vouches for nothing.
#include "common/relaxcc/check/order.h"

#include <algorithm>
#include <map>

using check::now;
using check::Stamp;
using cpu::running_block;

check::BlockOrder *check::block_order;

namespace {

Stamp grid_barrier; // when the last was passed

} // namespace

// A block that waits, for a flag or at a grid barrier, is set aside and resumed later. Its earlier
// accesses then lie before now.run_start, among those of other blocks, so is_before() can no longer
// take all of those to be unordered.
void check::enter_block(bool resumed) {
    static auto &orders = *new std::map<const cpu::Block *, BlockOrder>;
    block_order = &orders[running_block];
    begin_run(running_block->rank);
    now.barrier = block_order->barrier;
    if (resumed)
        now.blocks_apart = false;
    else
        block_order->start = now.run_start;
}

void check::pass_barrier() {
    now.barrier = block_order->barrier = tick();
}

// now.settled vouches for everyone, so it can move up to the barrier only if all that came before
// this launch was settled. Otherwise it would hide a race with another stream or with the host.
void check::pass_grid_barrier() {
    grid_barrier = tick();
    if (now.settled >= now.period_start)
        now.settled = grid_barrier;
}

// When only some lanes meet, order passes along chains: if a meets b and then b meets c, what a did
// first happens before what c does next. So each lane has a vector clock. The lanes that meet all
// leave with the elementwise maximum of their clocks, in which their own entries are the present.
void check::meet_lanes(int number, unsigned lanes, bool all_that_live) {
    WarpOrder &warp = block_order->warps[number];
    if (all_that_live) {
        warp.all_met = tick();
        return;
    }
    tick();
    Stamp merged[warpSize] = {};
    for (unsigned left = lanes; left; left &= left - 1) { // each set bit, from the lowest
        const int lane = __builtin_ctz(left);
        for (int other = 0; other < warpSize; other++)
            merged[other] = std::max(merged[other], warp.clocks[lane][other]);
        merged[lane] = now.time;
    }
    for (unsigned left = lanes; left; left &= left - 1)
        std::copy(merged, merged + warpSize, warp.clocks[__builtin_ctz(left)]);
}

// The earlier access belongs to another operation or the host, or else to an earlier run within
// this launch. A stamp does not name its block, so that is looked up from its time.
bool check::is_before_across_runs(Stamp earlier, Stamp mine) {
    if (earlier < now.period_start)
        return is_period_before(earlier);
    if (earlier < grid_barrier)
        return true;
    const size_t block = period_at(earlier).block_at(earlier);
    return block == running_block->rank ? is_before_in_block(earlier, mine)
                                        : has_acquired(earlier, block);
}

// Only the host's periods have no name.
check::Distance check::distance_between(Stamp earlier, Stamp mine) {
    const Period &first = period_at(earlier), &second = period_at(mine);
    if (&first != &second)
        return first.name && second.name ? Distance::streams : Distance::host;
    if (first.block_at(earlier) != first.block_at(mine))
        return Distance::blocks;
    return thread_of(earlier) / warpSize == thread_of(mine) / warpSize ? Distance::lanes
                                                                       : Distance::warps;
}
