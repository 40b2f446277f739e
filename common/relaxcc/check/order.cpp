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

void check::pass_grid_barrier() {
    grid_barrier = tick();
    if (now.settled >= now.period_start)
        now.settled = grid_barrier;
}

void check::meet_lanes(int number, unsigned lanes, bool all_that_live) {
    WarpOrder &warp = block_order->warps[number];
    if (all_that_live) {
        warp.all_met = tick();
        return;
    }
    tick();
    Stamp heard[warpSize] = {};
    for (unsigned left = lanes; left; left &= left - 1) {
        const int lane = __builtin_ctz(left);
        for (int other = 0; other < warpSize; other++)
            heard[other] = std::max(heard[other], warp.heard[lane][other]);
        heard[lane] = now.time;
    }
    for (unsigned left = lanes; left; left &= left - 1)
        std::copy(heard, heard + warpSize, warp.heard[__builtin_ctz(left)]);
}

bool check::is_before_from_afar(Stamp earlier, Stamp mine) {
    if (earlier < now.period_start)
        return is_period_before(earlier);
    if (earlier < grid_barrier)
        return true;
    const size_t block = period_at(earlier).block_at(earlier);
    return block == running_block->rank ? is_before_in_block(earlier, mine)
                                        : has_acquired(earlier, block);
}

check::Distance check::distance_between(Stamp earlier, Stamp mine) {
    const Period &first = period_at(earlier), &second = period_at(mine);
    if (&first != &second)
        return first.name && second.name ? Distance::streams : Distance::host;
    if (first.block_at(earlier) != first.block_at(mine))
        return Distance::blocks;
    return thread_of(earlier) / warpSize == thread_of(mine) / warpSize ? Distance::lanes
                                                                       : Distance::warps;
}
