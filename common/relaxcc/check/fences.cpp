// The releases of each flag are numbered from 1, and a thread that reads the flag acquires all
// that have been made so far. So what a thread has acquired is one count for each flag. An earlier
// access happens before it if the access's block made a release which covers that access, and whose
// number is within the count. Order also passes along a chain of flags, so a release notes what its
// own thread had acquired.
#include "common/relaxcc/check/fences.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <unordered_map>

#include "common/relaxcc/check/order.h"

using check::now;
using check::Stamp;
using cpu::running_block;
using cpu::running_rank;

namespace {

// A release passes on what its thread had acquired from at most this many other flags.
constexpr size_t MOST_PASSED_ON = 16;

struct Flag;

// For each flag, how many of its releases are known.
using Knowledge = std::map<const Flag *, size_t>;

struct Flag {
    size_t releases = 0;
    std::vector<std::pair<size_t, Knowledge>> passed_on; // by the number of the release
};

// A time for each cpu::Scope. A fence for the device is one for the block too.
struct Times {
    Stamp of_scope[2] = {};

    void raise(cpu::Scope scope, Stamp time) {
        for (int s = 0; s <= (int)scope; s++)
            of_scope[s] = std::max(of_scope[s], time);
    }
    void raise(const Times &other) {
        for (int s = 0; s < 2; s++)
            of_scope[s] = std::max(of_scope[s], other.of_scope[s]);
    }
};

// It covers what its thread, its warp and its block did before these times.
struct Release {
    const Flag *flag;
    size_t number;
    unsigned thread;
    Times own, warp, block;

    bool covers(Stamp stamp, cpu::Scope scope) const {
        const unsigned other = check::thread_of(stamp);
        return stamp < block.of_scope[(int)scope] ||
               (other / warpSize == thread / warpSize && stamp < warp.of_scope[(int)scope]) ||
               (other == thread && stamp < own.of_scope[(int)scope]);
    }
};

struct ThreadFences {
    Times fenced, warp_covered; // its last fence, and how much of its warp's past is fenced
    Knowledge known;
    bool complete = true; // `known` includes all that was passed on
};

struct BlockFences {
    Times covered;   // how much of the whole block's past is fenced
    Knowledge known; // what its threads had acquired by its last barrier
    std::map<int, ThreadFences> threads;
    std::vector<Release> releases;
};

struct Fences {
    std::unordered_map<size_t, BlockFences> blocks;
    std::map<std::pair<const void *, size_t>, Flag> flags;
};

Fences &fences() {
    static Fences &all = *new Fences;
    return all;
}

BlockFences *fences_of(size_t block) {
    const auto found = fences().blocks.find(block);
    return found == fences().blocks.end() ? nullptr : &found->second;
}

// Blocks reuse the addresses of their shared memory.
std::pair<const void *, size_t> key_of(const void *flag) {
    return {flag, running_block->shared.near(flag) ? running_block->rank : check::UNKNOWN_BLOCK};
}

void learn(Knowledge &known, const Knowledge &more) {
    for (const auto &[flag, count] : more)
        known[flag] = std::max(known[flag], count);
}

bool knows(const Knowledge &known, const Release &release) {
    const auto found = known.find(release.flag);
    return found != known.end() && found->second >= release.number;
}

// Follows every chain of flags: to know a release is to know what its thread had acquired.
void add_what_was_passed_on(Knowledge &known) {
    std::vector<std::pair<const Flag *, size_t>> to_follow(known.begin(), known.end());
    while (!to_follow.empty()) {
        const auto [flag, count] = to_follow.back();
        to_follow.pop_back();
        for (const auto &[number, passed] : flag->passed_on)
            for (const auto &[other, others_count] : passed)
                if (number <= count && known[other] < others_count)
                    to_follow.emplace_back(other, known[other] = others_count);
    }
}

} // namespace

// A fence covers its own thread's accesses, and those that a meeting or a barrier had ordered
// before it. A lane's own entry in its clock is the time of its last meeting with part of the warp,
// which is leniently taken to cover the whole warp.
void check::pass_fence(cpu::Scope scope) {
    BlockFences &block = fences().blocks[running_block->rank];
    ThreadFences &self = block.threads[running_rank];
    const WarpOrder &warp = block_order->warps[running_rank / warpSize];
    const int lane = running_rank % warpSize;
    self.fenced.raise(scope, tick());
    self.warp_covered.raise(scope, std::max(warp.all_met, warp.clocks[lane][lane]));
    block.covered.raise(scope, now.barrier);
}

bool check::has_fenced() {
    const BlockFences *block = fences_of(running_block->rank);
    if (!block)
        return false;
    const auto self = block->threads.find(running_rank);
    const int any = (int)cpu::Scope::block;
    return block->covered.of_scope[any] >= now.period_start ||
           (self != block->threads.end() &&
            (self->second.fenced.of_scope[any] || self->second.warp_covered.of_scope[any]));
}

void check::acquire(const void *address) {
    if (fences().flags.empty())
        return;
    const auto flag = fences().flags.find(key_of(address));
    if (flag == fences().flags.end())
        return;
    ThreadFences &self = fences().blocks[running_block->rank].threads[running_rank];
    if (std::exchange(self.known[&flag->second], flag->second.releases) != flag->second.releases)
        self.complete = false;
}

void check::release(const void *address) {
    if (!has_fenced())
        return;
    BlockFences &block = fences().blocks[running_block->rank];
    const ThreadFences &self = block.threads[running_rank];
    Flag &flag = fences().flags[key_of(address)];
    const Release made = {&flag,       flag.releases + 1, (unsigned)running_rank,
                          self.fenced, self.warp_covered, block.covered};
    const Release *last = block.releases.empty() ? nullptr : &block.releases.back();
    if (last && last->flag == &flag && last->thread == made.thread &&
        memcmp(&last->own, &made.own, sizeof made.own) == 0 &&
        memcmp(&last->block, &made.block, sizeof made.block) == 0)
        return; // a thread that spins on a flag repeats its last release, which adds nothing
    flag.releases++;
    block.releases.push_back(made);
    now.blocks_apart = false;

    if (self.known.size() + block.known.size() > MOST_PASSED_ON)
        return;
    Knowledge passed = self.known;
    learn(passed, block.known);
    passed.erase(&flag);
    if (!passed.empty())
        flag.passed_on.emplace_back(made.number, std::move(passed));
}

// Following the chains is slow, so it is put off until a direct search has failed.
bool check::has_acquired(Stamp earlier, size_t block) {
    BlockFences *theirs = fences_of(block), *mine = fences_of(running_block->rank);
    if (!theirs || !mine)
        return false;
    const cpu::Scope scope = theirs == mine ? cpu::Scope::block : cpu::Scope::device;
    ThreadFences &self = mine->threads[running_rank];
    const auto search = [&] {
        return std::any_of(theirs->releases.rbegin(), theirs->releases.rend(), [&](const auto &r) {
            return r.covers(earlier, scope) && (knows(self.known, r) || knows(mine->known, r));
        });
    };
    if (search())
        return true;
    if (std::exchange(self.complete, true) && !self.known.empty())
        return false;
    learn(self.known, mine->known);
    add_what_was_passed_on(self.known);
    return search();
}

void check::share_fences_in_block() {
    BlockFences *block = fences_of(running_block->rank);
    if (!block)
        return;
    for (auto &[rank, thread] : block->threads) {
        block->covered.raise(thread.fenced);
        learn(block->known, std::exchange(thread.known, {}));
    }
}

void check::share_fences_in_warp(int warp, unsigned lanes) {
    BlockFences *block = fences_of(running_block->rank);
    if (!block)
        return;
    Times fenced;
    Knowledge known;
    for (unsigned left = lanes; left; left &= left - 1) {
        const ThreadFences &thread = block->threads[warp * warpSize + __builtin_ctz(left)];
        fenced.raise(thread.fenced);
        learn(known, thread.known);
    }
    for (unsigned left = lanes; left; left &= left - 1) {
        ThreadFences &thread = block->threads[warp * warpSize + __builtin_ctz(left)];
        thread.warp_covered.raise(fenced);
        thread.known = known;
        thread.complete = false;
    }
}

void check::forget_fences() {
    if (!fences().blocks.empty())
        fences() = {};
}
