// The threads of one block.
//
// They first run one after another on a single fiber, which is all that most kernels need. Once one
// of them waits, each of the rest gets a fiber of its own. A warp then runs as far as it can before
// the next one starts, and a lane as far as it can before the next lane, so that a missing barrier
// has every chance to show.
#pragma once

#include <string>

#include "common/cpu_backend/include/relaxcc/warp.h"
#include "common/cpu_backend/runtime/device.h"
#include "common/cpu_backend/runtime/fiber.h"
#include "common/cpu_backend/runtime/launch.h"
#include "common/cpu_backend/runtime/shared.h"

namespace cpu {

enum class Status : unsigned char {
    ready,
    polling, // it could go on, but is waiting for some other thread to write something
    meeting,
    converging,
    at_barrier,
    at_grid_barrier,
    exited,
};

struct Thread {
    Fiber *fiber;
    uint3 index;
    Status status;
    Meeting meeting;
    unsigned char source;
    unsigned mask;
    uint64_t offered, received;
    Site site; // where it waits
};

struct Block {
    const Launch *launch;
    size_t rank; // in the grid
    uint3 index;
    int size;
    bool in_turns; // some thread has had to wait, so `threads` is in use
    Votes votes;   // at the last barrier
    SharedMemory shared;
    std::string printed;
    Fiber fibers[LARGEST_BLOCK];
    Thread threads[LARGEST_BLOCK];
};

// On this host thread. The rank counts a block's threads with x running fastest.
extern __thread Block *running_block;
extern __thread int running_rank;

// These run the block until it is `exited`, `polling` or `at_grid_barrier`, and say which. After a
// fault, every block counts as exited.
Status begin_block(Block &block, const Launch &launch, size_t rank);
Status resume_block(Block &block);
void leave_grid_barrier(Block &block);

// For the running thread.
Thread &running_thread();
void suspend(Thread &self, Status status, Site site);
[[noreturn]] void abandon_thread();
std::string spell_running_thread();

inline Fiber &running_fiber() {
    Block &block = *running_block;
    return block.in_turns ? *block.threads[running_rank].fiber : block.fibers[0];
}

inline bool is_same_site(Site a, Site b) {
    return a.line == b.line && (a.file == b.file || __builtin_strcmp(a.file, b.file) == 0);
}

// warp.cpp. Lets go of lanes that wait for one another, and says whether there were any.
bool release_lanes(Block &block, int warp);
void explain_stuck_lane(const Block &block, int rank);

} // namespace cpu
