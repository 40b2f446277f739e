// Sharing a launch's blocks among host threads. Each host thread runs one block at a time, but
// starts another while that one waits for some other block, as a GPU would have done.
#include <algorithm>
#include <atomic>
#include <thread>

#include "common/relaxcc/runtime/block.h"
#include "common/relaxcc/runtime/errors.h"
#include "common/relaxcc/runtime/printing.h"
#include "common/relaxcc/runtime/watcher.h"
#include "common/relaxcc/runtime/workers.h"

using cpu::Block;
using cpu::Launch;
using cpu::Status;

dim3 blockDim, gridDim;
bool cpu::threads_reversed = false, cpu::absent_lanes_spoilt = false;

namespace {

// Waking the other host threads costs about as much as running this many device threads.
constexpr size_t THREADS_WORTH_SHARING = 4096;

struct Resident {
    Block *block;
    Status status;
};

// Blocks outlive their launches, for the sake of their stacks.
std::vector<Block *> &spare_blocks() {
    thread_local std::vector<Block *> *const spare = new std::vector<Block *>;
    return *spare;
}

// One host thread's part in a launch.
class Share {
  public:
    Share(const Launch &launch, std::atomic<size_t> &next)
        : launch(launch), next(next), blocks(cpu::volume(launch.grid)), spare(spare_blocks()) {}

    void run() {
        cpu::catch_signals();
        for (;;) {
            const bool progress = !waiting.empty() && resume_waiting_blocks();
            if (progress || (has_room() && begin_next_block()))
                continue;
            if (waiting.empty())
                return;
            if (!pass_grid_barrier())
                std::this_thread::yield();
        }
    }

  private:
    const Launch &launch;
    std::atomic<size_t> &next;
    const size_t blocks;
    size_t first = 0, end = 0; // the blocks that this thread has taken and not yet begun
    std::vector<Block *> &spare;
    std::vector<Resident> waiting;

    bool has_room() const {
        return waiting.size() < (size_t)cpu::MULTIPROCESSORS * cpu::BLOCKS_PER_MULTIPROCESSOR;
    }

    bool begin_next_block() {
        if (first == end) {
            const size_t handful = std::max<size_t>(1, blocks / 64);
            first = std::min(next.fetch_add(handful), blocks);
            end = std::min(first + handful, blocks);
        }
        if (first == end || cpu::has_faulted())
            return false;
        if (spare.empty())
            spare.push_back(new Block());
        Block *block = spare.back();
        const size_t n = first++;
        const Status status =
            begin_block(*block, launch, cpu::threads_reversed ? blocks - 1 - n : n);
        if (status == Status::exited) {
            keep_printed_text(*block);
        } else {
            spare.pop_back();
            waiting.push_back({block, status});
        }
        return true;
    }

    // Says whether any block came to its end.
    bool resume_waiting_blocks() {
        const size_t count = waiting.size();
        size_t kept = 0;
        for (Resident resident : waiting) {
            if (resident.status != Status::at_grid_barrier || cpu::has_faulted())
                resident.status = resume_block(*resident.block);
            if (resident.status != Status::exited) {
                waiting[kept++] = resident;
            } else {
                keep_printed_text(*resident.block);
                spare.push_back(resident.block);
            }
        }
        waiting.resize(kept);
        return kept < count;
    }

    bool pass_grid_barrier() {
        if (std::any_of(waiting.begin(), waiting.end(),
                        [](const Resident &r) { return r.status != Status::at_grid_barrier; }))
            return false;
        if (cpu::watcher)
            cpu::watcher->grid_barrier_passed();
        for (Resident &resident : waiting) {
            keep_printed_text(*resident.block);
            leave_grid_barrier(*resident.block);
            resident.status = Status::ready;
        }
        cpu::end_round_of_printing();
        return true;
    }
};

} // namespace

void cpu::run_grid(const Launch &launch) {
    blockDim = launch.block;
    gridDim = launch.grid;
    std::atomic<size_t> next{0};
    const auto take_part = [&] { Share(launch, next).run(); };
    const size_t blocks = volume(gridDim);
    const bool is_large = blocks >= THREADS_WORTH_SHARING ||
                          (blocks > 1 && blocks * volume(blockDim) >= THREADS_WORTH_SHARING);
    if (is_large && !watcher && !launch.cooperative)
        on_all_workers(take_part);
    else
        take_part();
    end_round_of_printing();
}
