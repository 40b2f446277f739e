#include "common/relaxcc/check/rehearsal.h"

#include <cstring>
#include <map>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/relaxcc/check/shadow.h"
#include "common/relaxcc/check/timeline.h"
#include "common/relaxcc/runtime/block.h"
#include "common/relaxcc/runtime/memory.h"

using check::Undefined;

bool check::is_noting_stores;

namespace {

// As integers and as floats, one is small and the other huge. The real block has NaN or -1.
constexpr unsigned char RUBBISH[] = {0x00, 0x7f};
constexpr rlim_t MOST_SECONDS = 2; // since rubbish may be a loop's bound

// Each read is rehearsed in its first few blocks, and from then on ever more seldom.
constexpr unsigned long ALWAYS_REHEARSED = 4;

struct Store {
    unsigned char *address;
    size_t bytes;
    unsigned place;
};

struct Rehearsals {
    std::map<uintptr_t, unsigned long> blocks; // that have met each undefined read
    std::map<uintptr_t, check::Stamp> latest;  // the run in which it was last counted
    std::vector<Undefined> reads;              // of the running block, each once
    std::vector<Store> stores;
    std::string outcomes[2];
    int to_parent = -1;
    unsigned char rubbish = 0;
};

Rehearsals &rehearsals() {
    static Rehearsals &all = *new Rehearsals;
    return all;
}

bool is_a_child; // a plain variable, since malloc asks

// Each store's address and size, and what is there now; and then whatever else the block has done.
std::string outcome() {
    std::string text;
    for (const Store &store : rehearsals().stores) {
        text.append((const char *)&store, offsetof(Store, place));
        text.append((const char *)store.address, store.bytes);
    }
    return text + cpu::running_block->printed + (cpu::has_faulted() ? "fault" : "end");
}

void become_child(int to_parent, unsigned char rubbish) {
    is_a_child = true;
    rehearsals().to_parent = to_parent;
    rehearsals().rubbish = rubbish;
    memset(&cpu::spoilt_lane, rubbish, sizeof cpu::spoilt_lane);
    const rlimit seconds = {MOST_SECONDS, MOST_SECONDS};
    setrlimit(RLIMIT_CPU, &seconds);
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
}

// Returns false if the system would not fork. A child returns at once, and the parent when it ends.
bool rehearse_with(unsigned char rubbish, std::string &told) {
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    const pid_t child = fork();
    if (child == 0) {
        become_child(ends[1], rubbish);
        return true;
    }
    close(ends[1]);
    told.clear();
    char piece[4096];
    for (ssize_t bytes = 0; (bytes = read(ends[0], piece, sizeof piece)) != 0;)
        told.append(piece, std::max<ssize_t>(bytes, 0));
    close(ends[0]);
    return child > 0 && (waitpid(child, nullptr, 0), true);
}

[[noreturn]] void tell_parent() {
    const std::string text = outcome();
    _Exit(write(rehearsals().to_parent, text.data(), text.size()) < 0);
}

// What was carried into memory has no value there either.
void mark_as_unwritten(unsigned char *byte) {
    *byte = cpu::POISON;
    check::shadow_at(byte)->for_each_cell(
        byte, 1, 1, [](check::Page &page, size_t n, const void *, size_t) {
            page.cells[n].write = with_kind(page.cells[n].write, check::Kind::read);
        });
}

void compare_with_rehearsals() {
    const std::string &small = rehearsals().outcomes[0], &huge = rehearsals().outcomes[1];
    const std::string real = outcome();
    if (small.empty() && huge.empty()) // as when the block is so long that both ran out of time
        return;
    const auto is_same = [&](size_t at, size_t bytes) {
        return at + bytes <= std::min(small.size(), huge.size()) &&
               real.compare(at, bytes, small, at, bytes) == 0 &&
               real.compare(at, bytes, huge, at, bytes) == 0;
    };
    const auto is_carried = [&](size_t at) {
        return at < std::min(small.size(), huge.size()) && (unsigned char)small[at] == RUBBISH[0] &&
               (unsigned char)huge[at] == RUBBISH[1];
    };
    std::vector<unsigned char *> carried;
    size_t at = 0;
    for (const Store &store : rehearsals().stores) {
        bool differs = !is_same(at, offsetof(Store, place));
        at += offsetof(Store, place);
        for (size_t n = 0; n < store.bytes; n++, at++)
            if (is_carried(at))
                carried.push_back(store.address + n);
            else
                differs |= !is_same(at, 1);
        if (differs)
            return check::find_undefined_use(rehearsals().reads, store.place);
    }
    if (!is_same(at, real.size() - at))
        return check::find_undefined_use(rehearsals().reads, 0);
    std::for_each(carried.begin(), carried.end(), mark_as_unwritten);
}

} // namespace

bool check::is_rehearsal() {
    return is_a_child;
}

std::optional<unsigned char> check::meet_undefined(uintptr_t key,
                                                   const std::function<Undefined()> &describe) {
    Rehearsals &all = rehearsals();
    if (!is_a_child && std::exchange(all.latest[key], now.run_start) != now.run_start) {
        const unsigned long blocks = ++all.blocks[key];
        const bool is_due = blocks <= ALWAYS_REHEARSED || (blocks & (blocks - 1)) == 0;
        if (is_due && !is_noting_stores) {
            is_noting_stores = rehearse_with(RUBBISH[0], all.outcomes[0]) &&
                               (is_a_child || rehearse_with(RUBBISH[1], all.outcomes[1]));
        }
        if (is_noting_stores)
            all.reads.push_back(describe());
    }
    return is_a_child ? std::optional(all.rubbish) : std::nullopt;
}

void check::note_store(const void *address, size_t bytes, unsigned place) {
    rehearsals().stores.push_back({(unsigned char *)address, bytes, place});
}

void check::distrust_rehearsals() {
    for (std::string &outcome : rehearsals().outcomes)
        outcome.clear();
}

void check::end_rehearsals() {
    if (is_a_child)
        tell_parent();
    compare_with_rehearsals();
    rehearsals().stores.clear();
    rehearsals().reads.clear();
    is_noting_stores = false;
}
