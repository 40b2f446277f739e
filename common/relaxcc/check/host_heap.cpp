#include "common/relaxcc/check/host_heap.h"

#include <atomic>
#include <cstdlib>
#include <map>
#include <mutex>

#include "common/relaxcc/check/rehearsal.h"
#include "common/relaxcc/runtime/errors.h"

namespace {

struct LiveBlock {
    size_t bytes;
    unsigned long number;
};

// These are in use before any constructor has run.
std::mutex heap_mutex;
std::map<uintptr_t, LiveBlock> *live_blocks;
unsigned long blocks_so_far;
__thread bool is_in_ledger; // whose own allocations are not to be entered

// How many live blocks start at addresses with each hash. Most frees are the checker's own, and
// need look no further.
constexpr size_t HASHES = size_t{1} << 18;
std::atomic<unsigned> blocks_with_hash[HASHES];

std::atomic<unsigned> &blocks_like(const void *start) {
    return blocks_with_hash[(uintptr_t)start / 16 % HASHES];
}

template <class Work>
void in_ledger(Work work) {
    if (is_in_ledger || check::is_rehearsal())
        return;
    is_in_ledger = true;
    {
        const std::lock_guard guard(heap_mutex);
        live_blocks = live_blocks ? live_blocks : new std::map<uintptr_t, LiveBlock>;
        work(*live_blocks);
    }
    is_in_ledger = false;
}

[[maybe_unused]] void *entered(void *start, size_t bytes) {
    if (start && cpu::watcher && !cpu::Turn::is_taken())
        in_ledger([&](auto &live) {
            blocks_like(start) +=
                live.insert_or_assign((uintptr_t)start, LiveBlock{bytes, ++blocks_so_far}).second;
        });
    return start;
}

[[maybe_unused]] void strike_out(void *start) {
    if (blocks_like(start) > 0)
        in_ledger([&](auto &live) { blocks_like(start) -= live.erase((uintptr_t)start); });
}

} // namespace

cpu::Watcher::HostBlock check::host_block_at(const void *address) {
    cpu::Watcher::HostBlock found = {};
    in_ledger([&](auto &live) {
        auto after = live.upper_bound((uintptr_t)address);
        if (after == live.begin())
            return;
        const auto &[start, block] = *--after;
        if (const size_t offset = (uintptr_t)address - start; offset < block.bytes)
            found = {block.number, block.bytes - offset};
    });
    return found;
}

#ifdef __GLIBC__
extern "C" {

void *__libc_malloc(size_t bytes);
void *__libc_calloc(size_t count, size_t each);
void *__libc_realloc(void *start, size_t bytes);
void __libc_free(void *start);

__attribute__((weak)) void *malloc(size_t bytes) noexcept {
    return entered(__libc_malloc(bytes), bytes);
}

__attribute__((weak)) void *calloc(size_t count, size_t each) noexcept {
    return entered(__libc_calloc(count, each), count * each);
}

__attribute__((weak)) void *realloc(void *start, size_t bytes) noexcept {
    strike_out(start);
    return entered(__libc_realloc(start, bytes), bytes);
}

__attribute__((weak)) void free(void *start) noexcept {
    strike_out(start);
    __libc_free(start);
}
}
#endif
