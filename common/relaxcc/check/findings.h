// What the checker has found, and its reports.
#pragma once

#include "common/relaxcc/check/stamp.h"
#include "common/relaxcc/runtime/errors.h"

namespace check {

void find_race(Stamp earlier, Stamp mine, const void *address);
void find_unwritten(Stamp mine, const void *address);
void find_complaint(const cpu::Complaint &complaint);

// A loop of atomicCAS, or a test before atomicMax, begins with a plain read that does no harm.
void forgive_peek(unsigned place);

// Blocks that use an atomic as a signal are told of fences.
extern bool launch_has_atomics;

// A read of what was never written waits until `is_final`, since it may prove to be half of a race.
void report_findings(bool is_final);

} // namespace check
