// Device and pinned memory. Each allocation has pages of its own, laid out as
//     guard | slack | the bytes asked for | slack | guard
// Touching a guard faults at once. The slack, which alignment makes necessary, reads as NaN, and a
// write to it is found when the allocation is freed (under ASan, at once).
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <sys/mman.h>
#include <unistd.h>
#include <vector>

#include "common/cpu_backend/internal.h"

#if RELAX_STRICT
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes) ((void)0)
#endif

using cpu::Space;

namespace {

constexpr size_t ALIGNMENT = 512, GUARD = size_t{1} << 20;

struct Allocation {
    Space space;
    unsigned char *pages, *start, *end, *pages_end;

    bool is_near(const unsigned char *address) const {
        return address >= pages - GUARD && address < pages_end + GUARD;
    }
};

std::vector<Allocation> allocations;

size_t round_up(size_t bytes, size_t multiple) {
    return (bytes + multiple - 1) / multiple * multiple;
}

size_t total_memory() {
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}

const Allocation *allocation_near(const void *address) {
    for (const Allocation &allocation : allocations)
        if (allocation.is_near((const unsigned char *)address))
            return &allocation;
    return nullptr;
}

void set_access(const Allocation &a, bool open) {
    mprotect(a.pages, a.pages_end - a.pages, open ? PROT_READ | PROT_WRITE : PROT_NONE);
}

cudaError_t allocate(void **memory, size_t bytes, Space space) {
    *memory = nullptr;
    if (bytes == 0)
        return cudaSuccess;
    const size_t length = round_up(bytes, (size_t)sysconf(_SC_PAGESIZE));
    void *mapping = bytes > total_memory() ? MAP_FAILED
                                           : mmap(nullptr, length + 2 * GUARD, PROT_NONE,
                                                  MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return cpu::refuse(cudaErrorMemoryAllocation, "out of memory");

    unsigned char *pages = (unsigned char *)mapping + GUARD;
    unsigned char *start = pages + length - round_up(bytes, ALIGNMENT);
    const Allocation a = {space, pages, start, start + bytes, pages + length};
    set_access(a, true);
    memset(pages, cpu::POISON, length);
    ASAN_POISON_MEMORY_REGION(a.pages, a.start - a.pages);
    ASAN_POISON_MEMORY_REGION(a.end, a.pages_end - a.end);
    if (cpu::strict && space == Space::device)
        set_access(a, false);
    allocations.push_back(a);
    *memory = start;
    return cudaSuccess;
}

bool is_untouched(const unsigned char *first, const unsigned char *last) {
    return std::all_of(first, last, [](unsigned char byte) { return byte == cpu::POISON; });
}

cudaError_t release(void *memory, Space space) {
    if (const cudaError_t error = cudaDeviceSynchronize(); error || !memory)
        return error;
    const Allocation *found = allocation_near(memory);
    if (!found || found->start != memory || found->space != space)
        return cpu::refuse(cudaErrorInvalidValue, "%p is not a live allocation of this kind",
                           memory);

    const Allocation a = *found;
    set_access(a, true);
    ASAN_UNPOISON_MEMORY_REGION(a.pages, a.pages_end - a.pages);
    const bool before = !is_untouched(a.pages, a.start), after = !is_untouched(a.end, a.pages_end);
    allocations.erase(allocations.begin() + (found - allocations.data()));
    munmap(a.pages - GUARD, a.pages_end - a.pages + 2 * GUARD);
    if (before || after)
        return cpu::refuse(cudaErrorIllegalAddress, "a kernel wrote %s an allocation of %td bytes",
                           after ? "past the end of" : "before the start of", a.end - a.start);
    return cudaSuccess;
}

} // namespace

Space cpu::space_of(const void *address) {
    const Allocation *allocation = allocation_near(address);
    return allocation ? allocation->space : Space::pageable;
}

bool cpu::fits_allocation(const void *address, size_t bytes) {
    const Allocation *a = allocation_near(address);
    const auto *first = (const unsigned char *)address;
    return !a || (first >= a->start && first <= a->end && bytes <= (size_t)(a->end - first));
}

const char *cpu::describe_stray(const void *address) {
    static __thread char text[160];
    const Allocation *a = allocation_near(address);
    const auto *byte = (const unsigned char *)address;
    if (!a)
        return nullptr;
    if (byte >= a->start && byte < a->end)
        return "device memory from the host; copy it back with cudaMemcpy first";
    snprintf(text, sizeof text, "memory %td bytes %s an allocation of %td bytes; check the bounds",
             byte < a->start ? a->start - byte : byte - a->end,
             byte < a->start ? "before the start of" : "past the end of", a->end - a->start);
    return text;
}

void cpu::open_device_memory(bool open) {
    for (const Allocation &allocation : allocations)
        if (allocation.space == Space::device)
            set_access(allocation, open);
}

cudaError_t cudaMalloc(void **memory, size_t bytes) {
    return allocate(memory, bytes, Space::device);
}

cudaError_t cudaMallocHost(void **memory, size_t bytes) {
    return allocate(memory, bytes, Space::pinned);
}

cudaError_t cudaFree(void *memory) {
    return release(memory, Space::device);
}

cudaError_t cudaFreeHost(void *memory) {
    return release(memory, Space::pinned);
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
    *free_bytes = *total_bytes = total_memory();
    for (const Allocation &allocation : allocations)
        if (allocation.space == Space::device)
            *free_bytes -= allocation.end - allocation.start;
    return cudaSuccess;
}
