// The places in a program that touch memory, each with a number that fits in a stamp.
#pragma once

#include <vector>

#include "common/relaxcc/check/stamp.h"
#include "common/relaxcc/watch/lines.h"

namespace check {

using Calls = std::vector<const void *>; // return addresses, from the innermost

Calls current_calls();
unsigned number_place(const Calls &calls);
unsigned place_for(const void *instruction);
const Calls &calls_at(unsigned place);

// What has been learnt of the instruction at a place.
enum Trait : unsigned char {
    PEEKS = 1, // a plain read that a loop of atomicCAS or an atomicMax begins with
    WAITS = 2, // a volatile read in a loop that waits
    STORES_VOLATILE = 4,
    HAS_BLOCK_SCOPE = 8, // an atomic such as atomicAdd_block
};
extern unsigned char traits[1 << PLACE_BITS];

inline bool has_trait(Stamp access, Trait trait) {
    return traits[place_of(access)] & trait;
}

// The reader's lines among the calls, from the innermost.
std::vector<cpu::Line> lines_in(const Calls &calls);

} // namespace check
