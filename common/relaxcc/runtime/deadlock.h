// Telling threads that wait for ever from threads that are merely slow. A launch is deadlocked if
// its threads' stacks and all of memory come back to what they were before.
#pragma once

#include <atomic>
#include <chrono>
#include <set>
#include <vector>

#include "common/relaxcc/runtime/block.h"

namespace cpu {

// Shared by the host threads that run one launch.
struct Stalls {
    std::atomic<int> working{0}, stalled{0};
    std::atomic<unsigned> recoveries{0};
};

// One for each of those host threads.
class DeadlockWatch {
  public:
    explicit DeadlockWatch(Stalls &stalls);
    ~DeadlockWatch();

    void saw_progress(); // a block began or ended

    // After a round in which none did. It says whether to call is_deadlocked(), which is slow.
    bool is_time_to_look();
    bool is_deadlocked(const std::vector<const Block *> &waiting);

  private:
    Stalls &stalls;
    unsigned long rounds = 0;
    bool is_stalled = false;
    std::set<size_t> states;                     // of the waiting blocks, since the last progress
    std::chrono::steady_clock::time_point since; // memory was last looked at
    size_t memory = 0;

    void set_stalled(bool stalled);
};

// Fails the launch, and names a thread of the block that is waiting.
void explain_deadlock(Block &block, bool has_blocks_to_come);

} // namespace cpu
