// Meetings of a warp's lanes: __syncwarp, shuffles, votes and matches.
#include "common/relaxcc/runtime/block.h"
#include "common/relaxcc/runtime/errors.h"
#include "common/relaxcc/runtime/watcher.h"

using cpu::Meeting;
using cpu::Thread;

uint64_t cpu::spoilt_lane = ~uint64_t{0};

namespace {

struct Warp {
    Thread *threads;
    cpu::Lanes &lanes;

    template <class Action>
    void for_each(unsigned mask, Action action) const {
        if (mask == ~0U)
            for (int lane = 0; lane < warpSize; lane++)
                action(threads[lane], lane);
        else
            for (; mask; mask &= mask - 1)
                action(threads[__builtin_ctz(mask)], __builtin_ctz(mask));
    }

    template <class Test>
    unsigned those(unsigned among, Test test) const {
        unsigned mask = among;
        for_each(among, [&](const Thread &thread, int lane) {
            if (!test(thread))
                mask &= ~(1U << lane);
        });
        return mask;
    }
};

bool is_same_call(const Thread &thread, const Thread &caller) {
    return thread.meeting == caller.meeting && thread.mask == caller.mask;
}

// NaN spoils any sum, but loses every comparison. So the second order gets a huge number.
uint64_t value_of_absent_lane() {
    if (!cpu::absent_lanes_spoilt)
        return 0;
    return cpu::threads_reversed && !~cpu::spoilt_lane ? 0x7f7f7f7f7f7f7f7f : cpu::spoilt_lane;
}

void hold_meeting(const Warp &warp, Meeting kind, unsigned present) {
    if (kind == Meeting::shuffle) {
        const auto lacks_source = [&](const Thread &t) { return !(present >> t.source & 1); };
        if (const unsigned lacking = cpu::watcher ? warp.those(present, lacks_source) : 0)
            cpu::watcher->shuffled_from_absent_lane(warp.threads[__builtin_ctz(lacking)].site);
        const uint64_t rubbish = value_of_absent_lane();
        warp.for_each(present, [&](Thread &self, int) {
            self.received =
                present >> self.source & 1 ? warp.threads[self.source].offered : rubbish;
        });
    } else if (kind == Meeting::match) {
        warp.for_each(present, [&](Thread &self, int) {
            self.received =
                warp.those(present, [&](const Thread &t) { return t.offered == self.offered; });
        });
    } else if (kind == Meeting::ballot) {
        const unsigned ayes = warp.those(present, [](const Thread &t) { return t.offered != 0; });
        warp.for_each(present, [=](Thread &self, int) { self.received = ayes; });
    }
    warp.lanes.meeting &= ~present;
    warp.lanes.ready |= present;
}

// A meeting takes place once every live lane of its mask has come, with the same mask.
bool hold_meetings(const Warp &warp, int number) {
    const unsigned live = warp.lanes.live;
    bool held = false;
    for (unsigned left = warp.lanes.meeting; left;) {
        const Thread &caller = warp.threads[__builtin_ctz(left)];
        const unsigned present =
            warp.those(left, [&](const Thread &t) { return is_same_call(t, caller); });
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
    warp.for_each(warp.lanes.converging, [&](const Thread &thread, int) {
        if (!earliest || thread.site.line < earliest->site.line)
            earliest = &thread;
    });
    if (!earliest)
        return false;
    const unsigned together = warp.those(warp.lanes.converging, [&](const Thread &t) {
        return cpu::is_same_site(t.site, earliest->site);
    });
    warp.for_each(together, [=](Thread &thread, int) { thread.received = together; });
    warp.lanes.converging &= ~together;
    warp.lanes.ready |= together;
    return true;
}

[[noreturn]] __attribute__((noinline)) void refuse_mask(unsigned mask, cpu::Site site) {
    cpu::fail_launch(cudaErrorIllegalInstruction,
                     {cpu::formatted("gives the mask 0x%08x, which leaves out its own lane; a mask "
                                     "names all the lanes that make the call",
                                     mask),
                      site});
    cpu::abandon_thread();
}

} // namespace

bool cpu::release_lanes(Block &block, int number) {
    const Warp warp{&block.threads[number * warpSize], block.warps[number]};
    return hold_meetings(warp, number) || converge_lanes(warp);
}

void cpu::explain_stuck_lane(const Block &block, int warp) {
    const Lanes &lanes = block.warps[warp];
    running_rank = warp * warpSize + __builtin_ctz(lanes.meeting);
    const Thread &self = block.threads[running_rank];
    for (int lane = 0; lane < warpSize; lane++) {
        const Thread &other = block.threads[warp * warpSize + lane];
        const bool is_meeting = has_lane(lanes.meeting, lane);
        if (!has_lane(self.mask & lanes.live, lane) || (is_meeting && is_same_call(other, self)))
            continue;
        return fail_launch(
            cudaErrorLaunchFailure,
            {formatted("waits for the lanes of the mask 0x%08x, but lane %d is waiting %s; every "
                       "lane of a mask must make the same call with the same mask",
                       self.mask, lane, is_meeting ? "in another call" : "at a barrier"),
             self.site, other.site});
    }
}

uint64_t cpu::meet(Meeting kind, unsigned mask, uint64_t bits, int source, Site site) {
    Thread &self = running_thread();
    if (!has_lane(mask, running_rank))
        refuse_mask(mask, site);
    self.meeting = kind;
    self.mask = mask;
    self.source = (unsigned char)((unsigned)source % warpSize);
    self.offered = bits;
    wait_among(&Lanes::meeting, self, site);
    return self.received;
}

unsigned cpu::converge(Site site) {
    if (!running_block)
        return 1;
    Thread &self = running_thread();
    wait_among(&Lanes::converging, self, site);
    return (unsigned)self.received;
}

int cpu::lane() {
    return (int)((unsigned)running_rank % warpSize);
}
