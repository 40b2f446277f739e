// Who was running when. Everything runs one thing at a time here, and a counter ticks whenever
// another begins or threads synchronise. So a stamp's time says which operation made the access,
// and which of its blocks.
//
// Time is cut into periods: one for each operation (a launch, a copy, a fill or a host function),
// and one for each stretch of the host's own work. A launch's period is cut into runs, in each of
// which one block runs until it ends or must wait.
#pragma once

#include <string>
#include <vector>

#include "common/relaxcc/check/stamp.h"
#include "common/relaxcc/runtime/launch.h"
#include "common/relaxcc/runtime/queue.h"

namespace check {

constexpr size_t UNKNOWN_BLOCK = ~size_t{0};

// An operation, or the host's own work between two calls.
struct Period {
    struct Run {
        Stamp start;
        size_t block;
    };

    Stamp start;
    const char *name; // null for the host
    size_t queue;
    uint64_t serial; // for the host, that of the last operation which it had issued
    bool is_kernel;
    dim3 grid, block;
    std::vector<Run> runs;

    size_t block_at(Stamp stamp) const;
};

// The present, in the form that the check of each access wants.
struct Now {
    Stamp time;
    Stamp settled;      // every access earlier than this happens before whoever is running
    Stamp period_start; // of the operation
    Stamp run_start;    // since when this block has been running
    Stamp barrier;      // when this block last passed __syncthreads()
    bool blocks_apart;  // no block of this launch has yet released a flag, or been resumed
    const cpu::Operation *operation;
};

extern Now now;

inline Stamp tick() {
    return now.time += TICK;
}

void begin_operation(const cpu::Operation &operation);
void end_operation();
void begin_run(size_t block);
void begin_host_access();
void forget_what_the_host_knows();

// Whether anything that the device has done, or has yet to do, may be racing with the host.
bool is_device_unsettled();

// For a stamp that is not settled.
const Period &period_at(Stamp stamp);
bool is_period_before(Stamp stamp);

// As in "thread 3 of block 7 in reduce", "a copy" or "the host".
std::string spell_maker(Stamp stamp);

// As in "thread 3 of block 7 in reduce".
std::string running_party();

} // namespace check
