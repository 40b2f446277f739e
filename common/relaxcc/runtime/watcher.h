// How --check and --trace follow a program. While there is a watcher, one host thread runs all the
// blocks of a launch.
#pragma once

#include <cstddef>

#include "common/relaxcc/include/relaxcc/threads.h"

namespace cpu {

struct Block;
struct Complaint;
struct Operation;
struct Region;

struct Watcher {
    virtual ~Watcher() = default;

    // If so, work waits until the host waits for it, and the host cannot touch device memory.
    virtual bool is_strict() const {
        return false;
    }
    // If so, the runtime does not print it.
    virtual bool takes(const Complaint &) {
        return false;
    }
    // A number for the line of the program that is calling the runtime.
    virtual int calling_place() {
        return 0;
    }
    virtual int faults_found() {
        return 0;
    }
    virtual void exiting() {}

    virtual void added(const Region &) {}
    virtual void removed(const Region &) {}
    virtual void recycled(const void * /*start*/, size_t /*bytes*/) {} // as new, and unwritten

    virtual void began(const Operation &) {}
    virtual void ended(const Operation &) {}
    virtual void host_waited() {}
    virtual void copied(void * /*to*/, const void * /*from*/, size_t /*bytes*/) {}
    virtual void filled(void * /*to*/, size_t /*bytes*/) {}

    // These are about running_block.
    virtual void block_began() {}
    virtual void block_resumed() {}
    virtual void block_paused() {} // or ended
    virtual void barrier_passed(Site) {}
    virtual void lanes_met(int /*warp*/, unsigned /*lanes*/, bool /*all_that_live*/) {}
    virtual void fenced(Scope) {}

    virtual void grid_barrier_passed() {}
};

extern Watcher *watcher;

inline bool is_strict() {
    return watcher && watcher->is_strict();
}

} // namespace cpu
