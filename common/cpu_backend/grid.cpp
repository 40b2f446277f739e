// A launch: what the hardware would refuse, and the sharing of its blocks among host threads.
#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <dlfcn.h>
#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "common/cpu_backend/internal.h"
#include "common/cpu_backend/workers.h"

dim3 blockDim, gridDim;
bool cpu::threads_reversed = false;
cpu::Watcher *cpu::watcher = nullptr;

namespace {

// Waking the other host threads costs about as much as running this many device threads.
constexpr size_t THREADS_WORTH_SHARING = 4096;

size_t volume(dim3 shape) {
    return (size_t)shape.x * shape.y * shape.z;
}

const char *objection(const cpu::Launch &launch) {
    const dim3 grid = launch.grid, block = launch.block;
    if (!grid.x || !grid.y || !grid.z || !block.x || !block.y || !block.z)
        return "neither may be empty";
    if (block.x > 1024 || block.y > 1024 || block.z > 64 || volume(block) > 1024)
        return "a block holds at most 1024 threads, and at most 64 in z";
    if (grid.x > 0x7fffffff || grid.y > 65535 || grid.z > 65535)
        return "a grid has at most 2^31 - 1 blocks in x, and 65535 in y and z";
    if (launch.shared_bytes > cpu::SHARED_LIMIT)
        return "a block has at most 48 KB of shared memory";
    return nullptr;
}

void run_grid(const cpu::Launch &launch, const cpu::Kernel &kernel) {
    blockDim = launch.block;
    gridDim = launch.grid;
    const size_t blocks = volume(gridDim), handful = std::max<size_t>(1, blocks / 64);
    std::atomic<size_t> next{0};
    const auto take_blocks = [&] {
        for (size_t first; (first = next.fetch_add(handful)) < blocks;)
            for (size_t n = first; n < std::min(first + handful, blocks); n++) {
                const size_t index = cpu::threads_reversed ? blocks - 1 - n : n;
                const size_t row = index / gridDim.x;
                blockIdx = {(unsigned)(index % gridDim.x), (unsigned)(row % gridDim.y),
                            (unsigned)(row / gridDim.y)};
                cpu::run_block(launch, kernel);
                if (cpu::watcher)
                    cpu::watcher->block_done(launch);
            }
    };
    if (!cpu::watcher && blocks > 1 && blocks * volume(blockDim) >= THREADS_WORTH_SHARING)
        cpu::on_all_workers(take_blocks);
    else
        take_blocks();
    if (cpu::watcher)
        cpu::watcher->launch_done(launch);
}

} // namespace

// A C++ symbol starts with _Z, the length of the name, and the name. A static kernel has none.
const char *cpu::kernel_name(const Launch &launch) {
    static std::mutex mutex;
    static std::set<std::string> names;
    Dl_info symbol;
    if (!dladdr(launch.function, &symbol) || symbol.dli_saddr != launch.function)
        return launch.written_name;
    char *name = nullptr;
    const size_t length = strtoul(symbol.dli_sname + 2, &name, 10);
    const std::lock_guard lock(mutex);
    return length ? names.emplace(name, length).first->c_str() : launch.written_name;
}

bool cpu::accept_pointer(const Launch &launch, int argument, const void *pointer) {
    if (!pointer || space_of(pointer) != Space::pageable)
        return true;
    refuse(cudaErrorIllegalAddress,
           "argument %d of %s holds a host pointer; a kernel can reach only memory from cudaMalloc",
           argument, kernel_name(launch));
    return false;
}

void cpu::submit(const Launch &launch, const Kernel *kernel) {
    const std::shared_ptr<const Kernel> owner(kernel);
    if (const char *reason = objection(launch))
        refuse(cudaErrorInvalidConfiguration,
               "%s was launched with a grid of %ux%ux%u and a block of %ux%ux%u: %s",
               kernel_name(launch), launch.grid.x, launch.grid.y, launch.grid.z, launch.block.x,
               launch.block.y, launch.block.z, reason);
    else
        enqueue(launch.stream, [=] { run_grid(launch, *owner); });
}
