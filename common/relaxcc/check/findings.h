// What the checker has found, and its reports.
#pragma once

#include "common/relaxcc/check/places.h"
#include "common/relaxcc/runtime/errors.h"

extern "C" int relaxcc_is_strict;

namespace check {

// Under --check=strict, nothing is forgiven for being usually harmless.
inline bool is_strict() {
    return relaxcc_is_strict;
}

// A read of a value that is undefined.
struct Undefined {
    std::string who, what;
    Calls calls;
    cpu::Site site = {}; // in place of the calls
};

void find_race(Stamp earlier, Stamp mine, const void *address);
void find_unwritten(Stamp mine, const void *address);
void find_stale_read(Stamp write, unsigned place, const void *address);
void find_complaint(const cpu::Complaint &complaint);

// One of the reads has changed the store at that place, or if it is 0, something else.
void find_undefined_use(const std::vector<Undefined> &reads, unsigned place);

std::string describe_memory(const void *address);

// Blocks that use an atomic as a signal are told of fences.
extern bool launch_has_atomics;

// A read of what was never written waits until `is_final`, since it may prove to be half of a race.
void report_findings(bool is_final);

} // namespace check
