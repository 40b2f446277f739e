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
    bool is_lock = false;
    size_t last_block = 0;                               // to release it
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

// Had its thread come to the lock second, what it did before its first fence would have been a
// race. We count it as one in either order.
struct Hold {
    const void *lock;
    bool by_compare;
    Stamp taken;
    Times first_fence;

    bool is_unguarded(Stamp stamp, cpu::Scope scope) const {
        const Stamp fence = first_fence.of_scope[(int)scope];
        return lock && stamp >= taken && (!fence || stamp < fence);
    }
};

// It covers what its thread, its warp and its block did before these times.
struct Release {
    const Flag *flag;
    size_t number;
    unsigned thread;
    Times own, warp, block;
    Hold hold;        // if it gives a lock back
    Knowledge fenced; // what its thread had acquired by its last fence for the device

    bool covers(Stamp stamp, cpu::Scope scope) const {
        const unsigned other = check::thread_of(stamp);
        if (other == thread && hold.is_unguarded(stamp, scope))
            return false;
        return stamp < block.of_scope[(int)scope] ||
               (other / warpSize == thread / warpSize && stamp < warp.of_scope[(int)scope]) ||
               (other == thread && stamp < own.of_scope[(int)scope]);
    }
};

struct ThreadFences {
    Times fenced, warp_covered; // its last fence, and how much of its warp's past is fenced
    Knowledge known, unfenced;  // the second is from locks, and waits for a fence
    Knowledge known_at_fence;   // for the device
    Hold hold = {};
    bool complete = true; // `known` includes all that was passed on
};

struct BlockFences {
    Times covered;   // how much of the whole block's past is fenced
    Knowledge known; // what its threads had acquired by its last barrier
    Knowledge unfenced;
    std::map<const void *, Stamp> waited_for; // each flag, and when
    std::map<int, ThreadFences> threads;
    std::vector<Release> releases;
};

struct Fences {
    std::unordered_map<size_t, BlockFences> blocks;
    std::map<std::pair<const void *, size_t>, Flag> flags;
    std::map<std::pair<const void *, size_t>, Stamp> volatile_stores; // the latest to each flag
};

Fences &fences() {
    static Fences &all = *new Fences;
    return all;
}

BlockFences *fences_of(size_t block) {
    const auto found = fences().blocks.find(block);
    return found == fences().blocks.end() ? nullptr : &found->second;
}

ThreadFences *running_threads_fences() {
    BlockFences *block = fences_of(running_block->rank);
    if (!block)
        return nullptr;
    const auto found = block->threads.find(running_rank);
    return found == block->threads.end() ? nullptr : &found->second;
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

    for (int s = 0; s <= (int)scope; s++)
        if (!self.hold.first_fence.of_scope[s])
            self.hold.first_fence.of_scope[s] = now.time;
    learn(self.unfenced, block.unfenced);
    for (const auto &[flag, count] : self.unfenced)
        if (scope == cpu::Scope::device || flag->last_block == running_block->rank) {
            self.known[flag] = std::max(self.known[flag], count);
            self.complete = false;
        }
    if (scope == cpu::Scope::device) {
        self.unfenced.clear();
        self.known_at_fence = self.known.size() <= MOST_PASSED_ON ? self.known : Knowledge{};
    }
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
    Knowledge &known = flag->second.is_lock ? self.unfenced : self.known;
    if (std::exchange(known[&flag->second], flag->second.releases) != flag->second.releases)
        self.complete = false;
}

static void release_with(const void *address, const Hold &hold) {
    if (!check::has_fenced())
        return;
    BlockFences &block = fences().blocks[running_block->rank];
    const ThreadFences &self = block.threads[running_rank];
    Flag &flag = fences().flags[key_of(address)];
    const Release made = {&flag,       flag.releases + 1,  (unsigned)running_rank,
                          self.fenced, self.warp_covered,  block.covered,
                          hold,        self.known_at_fence};
    flag.is_lock |= hold.lock != nullptr;
    const Release *last = block.releases.empty() ? nullptr : &block.releases.back();
    if (last && !hold.lock && last->flag == &flag && last->thread == made.thread &&
        memcmp(&last->own, &made.own, sizeof made.own) == 0 &&
        memcmp(&last->block, &made.block, sizeof made.block) == 0)
        return; // a thread that spins on a flag repeats its last release, which adds nothing
    flag.releases++;
    flag.last_block = running_block->rank;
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

void check::release(const void *address) {
    release_with(address, {});
}

void check::take_lock(const void *address, bool by_compare) {
    fences().blocks[running_block->rank].threads[running_rank].hold = {
        address, by_compare, tick(), {}};
}

void check::give_lock_back(const void *address) {
    ThreadFences *self = running_threads_fences();
    release_with(address,
                 self && self->hold.lock == address ? std::exchange(self->hold, {}) : Hold{});
}

bool check::has_seen_lock() {
    const ThreadFences *self = running_block ? running_threads_fences() : nullptr;
    return (self && self->hold.by_compare) ||
           std::any_of(fences().flags.begin(), fences().flags.end(),
                       [](const auto &flag) { return flag.second.is_lock; });
}

void check::let_go_of(const void *address) {
    if (ThreadFences *self = running_threads_fences(); self && self->hold.lock == address)
        self->hold = {};
}

// An exchange from zero is as often a flag that is being raised.
bool check::is_guarded_by_lock(const void *address) {
    const ThreadFences *self = running_threads_fences();
    return self && self->hold.by_compare && self->hold.lock != address;
}

Stamp check::replace_volatile_store(const void *address, Stamp mine) {
    const Stamp last = std::exchange(fences().volatile_stores[key_of(address)], mine);
    return last && fences().blocks[running_block->rank].waited_for[address] <= last ? last : 0;
}

void check::note_waited_for(const void *address) {
    if (fences().volatile_stores.count(key_of(address)))
        fences().blocks[running_block->rank].waited_for[address] = tick();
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
    // A fence for the device also covers what its thread had acquired within its block.
    const auto is_handed_on = [&](const Release &outer) {
        return !outer.fenced.empty() && knows(self.known, outer) &&
               std::any_of(theirs->releases.begin(), theirs->releases.end(), [&](const auto &r) {
                   return r.covers(earlier, cpu::Scope::block) && knows(outer.fenced, r);
               });
    };
    if (search())
        return true;
    if (!std::exchange(self.complete, true) || self.known.empty()) {
        learn(self.known, mine->known);
        add_what_was_passed_on(self.known);
        if (search())
            return true;
    }
    return std::any_of(theirs->releases.begin(), theirs->releases.end(), is_handed_on);
}

void check::share_fences_in_block() {
    BlockFences *block = fences_of(running_block->rank);
    if (!block)
        return;
    for (auto &[rank, thread] : block->threads) {
        block->covered.raise(thread.fenced);
        learn(block->known, std::exchange(thread.known, {}));
        learn(block->unfenced, thread.unfenced);
    }
}

void check::share_fences_in_warp(int warp, unsigned lanes) {
    BlockFences *block = fences_of(running_block->rank);
    if (!block)
        return;
    Times fenced;
    Knowledge known, unfenced;
    for (unsigned left = lanes; left; left &= left - 1) {
        const ThreadFences &thread = block->threads[warp * warpSize + __builtin_ctz(left)];
        fenced.raise(thread.fenced);
        learn(known, thread.known);
        learn(unfenced, thread.unfenced);
    }
    for (unsigned left = lanes; left; left &= left - 1) {
        ThreadFences &thread = block->threads[warp * warpSize + __builtin_ctz(left)];
        thread.warp_covered.raise(fenced);
        thread.known = known;
        thread.unfenced = unfenced;
        thread.complete = false;
    }
}

void check::forget_fences() {
    if (!fences().blocks.empty())
        fences() = {};
}
