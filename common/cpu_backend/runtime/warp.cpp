// Meetings of a warp's lanes: __syncwarp, shuffles, votes and matches.
#include <algorithm>

#include "common/cpu_backend/runtime/block.h"
#include "common/cpu_backend/runtime/errors.h"
#include "common/cpu_backend/runtime/watcher.h"

using cpu::Meeting;
using cpu::Status;
using cpu::Thread;

namespace {

struct Warp {
    Thread *lanes;
    int size;

    Warp(cpu::Block &block, int warp)
        : lanes(&block.threads[warp * warpSize]),
          size(std::min(warpSize, block.size - warp * warpSize)) {}

    template <class Test>
    unsigned those(Test test) const {
        unsigned mask = 0;
        for (int lane = 0; lane < size; lane++)
            mask |= (unsigned)test(lanes[lane]) << lane;
        return mask;
    }

    template <class Action>
    void for_each(unsigned mask, Action action) const {
        for (; mask; mask &= mask - 1)
            action(lanes[__builtin_ctz(mask)]);
    }
};

bool is_at_meeting_of(const Thread &thread, const Thread &caller) {
    return thread.status == Status::meeting && thread.meeting == caller.meeting &&
           thread.mask == caller.mask;
}

void hold_meeting(const Warp &warp, Meeting kind, unsigned present) {
    // NaN spoils any sum, but loses every comparison. So the second order gets a huge number.
    const uint64_t rubbish = cpu::threads_reversed ? 0x7f7f7f7f7f7f7f7f : ~uint64_t{0};
    const unsigned ayes =
        kind == Meeting::ballot ? warp.those([](const Thread &t) { return t.offered != 0; }) : 0;
    warp.for_each(present, [&](Thread &self) {
        if (kind == Meeting::shuffle)
            self.received = present >> self.source & 1 ? warp.lanes[self.source].offered : rubbish;
        else if (kind == Meeting::match)
            self.received =
                present & warp.those([&](const Thread &t) { return t.offered == self.offered; });
        else
            self.received = present & ayes;
        self.status = Status::ready;
    });
}

// A meeting takes place once every live lane of its mask has come, with the same mask.
bool hold_meetings(const Warp &warp, int number) {
    const unsigned live = warp.those([](const Thread &t) { return t.status != Status::exited; });
    bool held = false;
    for (unsigned left = live; left;) {
        const Thread &caller = warp.lanes[__builtin_ctz(left)];
        if (caller.status != Status::meeting) {
            left &= left - 1;
            continue;
        }
        const unsigned present =
            warp.those([&](const Thread &t) { return is_at_meeting_of(t, caller); });
        left &= ~present;
        if (present != (caller.mask & live))
            continue;
        hold_meeting(warp, caller.meeting, present);
        if (cpu::watcher)
            cpu::watcher->lanes_met(number, present, present == live);
        held = true;
    }
    return held;
}

// The lanes at the earliest line go first, so that they can catch the others up.
bool converge_lanes(const Warp &warp) {
    const Thread *earliest = nullptr;
    warp.for_each(warp.those([](const Thread &t) { return t.status == Status::converging; }),
                  [&](const Thread &thread) {
                      if (!earliest || thread.site.line < earliest->site.line)
                          earliest = &thread;
                  });
    if (!earliest)
        return false;
    const unsigned together = warp.those([&](const Thread &t) {
        return t.status == Status::converging && cpu::is_same_site(t.site, earliest->site);
    });
    warp.for_each(together, [=](Thread &thread) {
        thread.received = together;
        thread.status = Status::ready;
    });
    return true;
}

} // namespace

bool cpu::release_lanes(Block &block, int number) {
    const Warp warp(block, number);
    return hold_meetings(warp, number) || converge_lanes(warp);
}

void cpu::explain_stuck_lane(const Block &block, int rank) {
    const Thread &self = block.threads[rank];
    const int first = rank - rank % warpSize;
    for (int lane = 0; lane < warpSize && first + lane < block.size; lane++) {
        const Thread &other = block.threads[first + lane];
        if (!(self.mask >> lane & 1) || other.status == Status::exited ||
            is_at_meeting_of(other, self))
            continue;
        running_rank = rank;
        return fail_launch(
            cudaErrorLaunchFailure,
            {formatted("waits for the lanes of the mask 0x%08x, but lane %d is waiting %s; every "
                       "lane of a mask must make the same call with the same mask",
                       self.mask, lane,
                       other.status == Status::meeting ? "in another call" : "at a barrier"),
             self.site, other.site});
    }
}

uint64_t cpu::meet(Meeting kind, unsigned mask, uint64_t bits, int source, Site site) {
    Thread &self = running_thread();
    if (!(mask >> lane() & 1)) {
        fail_launch(cudaErrorIllegalInstruction,
                    {formatted("gives the mask 0x%08x, which leaves out its own lane; a mask names "
                               "all the lanes that make the call",
                               mask),
                     site});
        abandon_thread();
    }
    self.meeting = kind;
    self.mask = mask;
    self.source = (unsigned char)(source % warpSize);
    self.offered = bits;
    suspend(self, Status::meeting, site);
    return self.received;
}

unsigned cpu::converge(Site site) {
    if (!running_block)
        return 1;
    Thread &self = running_thread();
    suspend(self, Status::converging, site);
    return (unsigned)self.received;
}

int cpu::lane() {
    return (int)((unsigned)running_rank % warpSize);
}
