#include "common/cpu_backend/runtime/block.h"

#include <algorithm>

#include "common/cpu_backend/include/relaxcc/services.h"
#include "common/cpu_backend/runtime/errors.h"
#include "common/cpu_backend/runtime/queue.h"
#include "common/cpu_backend/runtime/watcher.h"

using cpu::Block;
using cpu::running_block;
using cpu::running_rank;
using cpu::Status;
using cpu::Thread;
using cpu::watcher;

__thread uint3 threadIdx, blockIdx;
__thread bool cpu::on_device;
__thread Block *cpu::running_block;
__thread int cpu::running_rank;

namespace {

constexpr int POLLS_IN_A_TURN = 32;

__thread cpu::Fiber scheduler;
__thread bool abandoned; // a thread of the running block has faulted

int in_order(int n, int count) {
    return cpu::threads_reversed ? count - 1 - n : n;
}

void run_straight_through(const Block &block) {
    const dim3 shape = blockDim;
    const bool reversed = cpu::threads_reversed;
    const cpu::Kernel &kernel = *block.launch->kernel;
    const auto call = kernel.call;
    const void *address = kernel.address;
    void *const *arguments = block.launch->arguments.data();
    const int step = reversed ? -1 : 1;
    int rank = in_order(0, block.size);
    for (unsigned z = 0; z < shape.z; z++)
        for (unsigned y = 0; y < shape.y; y++)
            for (unsigned x = 0; x < shape.x; x++, rank += step) {
                threadIdx = reversed ? uint3{shape.x - 1 - x, shape.y - 1 - y, shape.z - 1 - z}
                                     : uint3{x, y, z};
                running_rank = rank;
                call(address, arguments);
                if (block.in_turns)
                    return;
            }
}

// Every fiber loops here, so that it can serve block after block.
[[noreturn]] void fiber_main() {
    for (;;) {
        Block &block = *running_block;
        const cpu::Launch &launch = *block.launch;
        if (block.in_turns)
            launch.kernel->call(launch.kernel->address, launch.arguments.data());
        else
            run_straight_through(block);
        if (block.in_turns)
            block.threads[running_rank].status = Status::exited;
        cpu::fiber_switch(&cpu::running_fiber(), &scheduler);
    }
}

cpu::Fiber *fiber_number(Block &block, int n) {
    if (!block.fibers[n].resume_at)
        cpu::fiber_start(block.fibers[n], fiber_main, n);
    return &block.fibers[n];
}

// The running thread is the first to wait. It keeps fiber 0, and those before it have exited.
__attribute__((noinline)) void start_taking_turns(Block &block) {
    int fibers_used = 1, t = 0;
    for (unsigned z = 0; z < blockDim.z; z++)
        for (unsigned y = 0; y < blockDim.y; y++)
            for (unsigned x = 0; x < blockDim.x; x++, t++) {
                Thread &thread = block.threads[t];
                const bool exited = cpu::threads_reversed ? t > running_rank : t < running_rank;
                thread.index = {x, y, z};
                thread.status = exited ? Status::exited : Status::ready;
                thread.fiber = fiber_number(block, exited || t == running_rank ? 0 : fibers_used++);
            }
    block.in_turns = true;
}

void run_warp(Block &block, int warp) {
    const int first = warp * warpSize, lanes = std::min(warpSize, block.size - first);
    bool lanes_wait = false;
    do {
        lanes_wait = false;
        for (int n = 0; n < lanes && !abandoned; n++) {
            const int rank = first + in_order(n, lanes);
            Thread &thread = block.threads[rank];
            if (thread.status <= Status::polling) {
                running_rank = rank;
                threadIdx = thread.index;
                cpu::fiber_switch(&scheduler, thread.fiber);
            }
            lanes_wait |= thread.status == Status::meeting || thread.status == Status::converging;
        }
    } while (lanes_wait && !abandoned && cpu::release_lanes(block, warp));
}

void fail_at_two_barriers(const Block &block, int rank, const Thread &other) {
    running_rank = rank;
    cpu::fail_launch(cudaErrorLaunchFailure,
                     {"waits at this barrier while others wait at another; all the threads of a "
                      "block must reach the same __syncthreads()",
                      block.threads[rank].site, other.site});
}

// Once no thread can go on by itself: what they all wait for. Those that have exited hold nothing
// up. Barriers are counted into the block's votes.
Status common_wait(Block &block, const Thread *&first) {
    cpu::Votes votes = {0, 0};
    int stuck = -1, stray = -1;
    for (int t = 0; t < block.size; t++) {
        const Thread &thread = block.threads[t];
        if (thread.status == Status::polling)
            return Status::polling;
        if (thread.status == Status::exited)
            continue;
        if (thread.status == Status::meeting)
            stuck = stuck < 0 ? t : stuck;
        else if (!first)
            first = &thread;
        else if (stray < 0 && !cpu::is_same_site(thread.site, first->site))
            stray = t;
        (thread.offered ? votes.yes : votes.no)++;
    }
    if (stuck >= 0)
        cpu::explain_stuck_lane(block, stuck);
    else if (stray >= 0)
        fail_at_two_barriers(block, stray, *first);
    block.votes = votes;
    return first ? first->status : Status::exited;
}

void wake_all(Block &block) {
    for (int t = 0; t < block.size; t++)
        if (block.threads[t].status != Status::exited)
            block.threads[t].status = Status::ready;
}

Status run_in_turns(Block &block) {
    const int warps = (block.size + warpSize - 1) / warpSize;
    while (!cpu::has_faulted()) {
        for (int n = 0; n < warps; n++)
            run_warp(block, in_order(n, warps));
        if (abandoned)
            break;
        const Thread *first = nullptr;
        const Status status = common_wait(block, first);
        if (cpu::has_faulted())
            break;
        if (status != Status::at_barrier)
            return status;
        if (watcher)
            watcher->barrier_passed(first->site);
        wake_all(block);
    }
    abandoned = true;
    return Status::exited;
}

void enter(Block &block) {
    running_block = &block;
    blockIdx = block.index;
    cpu::on_device = true;
}

Status leave(Block &block, Status status) {
    if (watcher)
        watcher->block_paused();
    if (std::exchange(abandoned, false))
        for (cpu::Fiber &fiber : block.fibers)
            fiber.resume_at = nullptr;
    running_block = nullptr;
    cpu::on_device = false;
    return status;
}

} // namespace

Status cpu::begin_block(Block &block, const Launch &launch, size_t rank) {
    block.launch = &launch;
    block.rank = rank;
    block.index = index_in(launch.grid, rank);
    block.size = (int)volume(launch.block);
    block.in_turns = false;
    block.shared.clear();
    Fiber *first = fiber_number(block, 0);
    enter(block);
    if (watcher)
        watcher->block_began();
    fiber_switch(&scheduler, first);
    return leave(block, block.in_turns ? run_in_turns(block) : Status::exited);
}

Status cpu::resume_block(Block &block) {
    enter(block);
    if (watcher)
        watcher->block_resumed();
    return leave(block, run_in_turns(block));
}

void cpu::leave_grid_barrier(Block &block) {
    wake_all(block);
}

Thread &cpu::running_thread() {
    if (!running_block)
        give_up("the host called a function that only a kernel can call");
    if (!running_block->in_turns)
        start_taking_turns(*running_block);
    return running_block->threads[running_rank];
}

void cpu::suspend(Thread &self, Status status, Site site) {
    self.status = status;
    self.site = site;
    fiber_switch(self.fiber, &scheduler);
}

void cpu::abandon_thread() {
    Fiber forgotten = {};
    abandoned = true;
    fiber_switch(&forgotten, &scheduler);
    __builtin_unreachable();
}

std::string cpu::spell_running_thread() {
    return spell_thread(blockDim, running_rank, gridDim, running_block->rank);
}

cpu::Votes cpu::block_barrier(bool vote, Site site) {
    Thread &self = running_thread();
    self.offered = vote;
    suspend(self, Status::at_barrier, site);
    return running_block->votes;
}

bool cpu::is_cooperative() {
    return running_block->launch->cooperative;
}

void cpu::grid_barrier(Site site) {
    Thread &self = running_thread();
    if (!is_cooperative()) {
        fail_launch(cudaErrorLaunchFailure, {"waits for the whole grid, after an ordinary launch; "
                                             "use cudaLaunchCooperativeKernel",
                                             site});
        abandon_thread();
    }
    suspend(self, Status::at_grid_barrier, site);
}

void cpu::fence(Scope scope) {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    if (watcher)
        watcher->fenced(scope);
}

// A host that polls is waiting for work that may have been held back.
void cpu::poll() {
    static __thread int poller, polls;
    if (!running_block) {
        const Turn turn;
        return run_held_work();
    }
    polls = std::exchange(poller, running_rank) == running_rank ? polls + 1 : 1;
    if (polls % POLLS_IN_A_TURN == 0)
        suspend(running_thread(), Status::polling, {});
}

void cpu::trap() {
    fault(cudaErrorLaunchFailure, "called __trap()");
}
