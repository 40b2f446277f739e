// A stamp records one access in 64 bits: when, which thread of its block, what kind, and where in
// the program. The time comes first, so that stamps compare as their times do.
#pragma once

#include <cstdint>

namespace check {

using Stamp = uint64_t;

// `watch` is a volatile read, with which a thread may look at what others change by atomics.
enum class Kind : unsigned char { read, watch, write, atomic };

constexpr int PLACE_BITS = 16, KIND_BITS = 2, THREAD_BITS = 10;
constexpr Stamp TICK = Stamp{1} << (PLACE_BITS + KIND_BITS + THREAD_BITS);

constexpr Stamp make_stamp(Stamp time, unsigned thread, Kind kind, unsigned place) {
    return time | (Stamp)thread << (PLACE_BITS + KIND_BITS) | (Stamp)kind << PLACE_BITS | place;
}

constexpr unsigned thread_of(Stamp stamp) {
    return stamp >> (PLACE_BITS + KIND_BITS) & ((1U << THREAD_BITS) - 1);
}

constexpr Kind kind_of(Stamp stamp) {
    return (Kind)(stamp >> PLACE_BITS & ((1U << KIND_BITS) - 1));
}

constexpr unsigned place_of(Stamp stamp) {
    return stamp & ((1U << PLACE_BITS) - 1);
}

constexpr Stamp with_kind(Stamp stamp, Kind kind) {
    return make_stamp(stamp & -TICK, thread_of(stamp), kind, place_of(stamp));
}

} // namespace check
