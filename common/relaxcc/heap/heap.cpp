// malloc and new in a kernel. Their heap is one allocation, whose size cudaDeviceSetLimit sets.
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <sys/mman.h>

#include "common/relaxcc/include/relaxcc/services.h"
#include "common/relaxcc/runtime/block.h"
#include "common/relaxcc/runtime/errors.h"
#include "common/relaxcc/runtime/watcher.h"

namespace {

constexpr size_t ALIGNMENT = 16;

struct Heap {
    unsigned char *start, *unused, *end;
    std::mutex mutex;
    std::map<void *, size_t> live;
    std::multimap<size_t, void *> spare;

    Heap() {
        const size_t bytes = cpu::heap_limit();
        start = unused = (unsigned char *)mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                               MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        end = start == MAP_FAILED ? start : start + bytes;
        cpu::Region region = {
            cpu::Space::device, cpu::Region::Origin::registered, start, end, start, end};
        region.name = "that holds the kernels' heap";
        cpu::add_region(region);
    }

    void *allocate(size_t bytes) {
        const std::lock_guard guard(mutex);
        const auto used = spare.lower_bound(bytes);
        const bool has_room = bytes <= (size_t)(end - unused);
        if (used != spare.end() && (used->first == bytes || !has_room)) {
            const auto [size, memory] = *used;
            spare.erase(used);
            return live.emplace(memory, size).first->first;
        }
        if (!has_room)
            return nullptr;
        return live.emplace(std::exchange(unused, unused + bytes), bytes).first->first;
    }

    bool release(void *memory) {
        const std::lock_guard guard(mutex);
        const auto found = live.find(memory);
        if (found == live.end())
            return false;
        spare.emplace(found->second, memory);
        live.erase(found);
        if (live.empty()) {
            spare.clear();
            unused = start;
        }
        return true;
    }
};

std::atomic<Heap *> the_heap;

Heap &heap() {
    static Heap &made = *(the_heap = new Heap);
    return made;
}

bool is_in_heap(const void *memory) {
    const Heap *made = the_heap;
    return made && memory >= made->start && memory < made->end;
}

void release(void *memory) {
    if (!is_in_heap(memory))
        free(memory);
    else if (!heap().release(memory))
        cpu::fault(cudaErrorIllegalAddress, "freed memory twice; free each allocation once");
}

} // namespace

void *cpu::device_malloc(size_t bytes) {
    if (!running_block)
        return malloc(bytes);
    if (bytes > heap_limit())
        return nullptr;
    bytes = round_up(std::max<size_t>(bytes, 1), ALIGNMENT);
    void *memory = heap().allocate(bytes);
    if (memory && watcher)
        watcher->recycled(memory, bytes);
    return memory ? memset(memory, POISON, bytes) : nullptr;
}

void cpu::device_free(void *memory) {
    if (running_block && memory && !is_in_heap(memory))
        fault(cudaErrorIllegalAddress, "freed memory that no kernel allocated; use cudaFree");
    release(memory);
}

void *operator new(size_t bytes, cpu::DeviceHeap) noexcept {
    return cpu::device_malloc(bytes);
}

void *operator new[](size_t bytes, cpu::DeviceHeap) noexcept {
    return cpu::device_malloc(bytes);
}

// A virtual destructor makes the call to delete itself, so the translator cannot redirect it. The
// library's other forms of delete end in these.
// NOLINTBEGIN(misc-new-delete-overloads): the library's own new takes its memory from malloc
__attribute__((weak)) void operator delete(void *memory) noexcept {
    release(memory);
}

__attribute__((weak)) void operator delete(void *memory, size_t) noexcept {
    release(memory);
}
// NOLINTEND(misc-new-delete-overloads)
