// The upper half of a float, which is known as bfloat16. It has a float's range, and two or three
// digits.
#pragma once

#include "common/library/device/backend.cuh"

namespace relax {

struct BFloat16 {
    uint16_t bits;

    __device__ operator float() const {
        return __uint_as_float((unsigned)bits << 16);
    }
};

// Adding half of the last place that is kept makes it the nearest.
inline __device__ BFloat16 to_bfloat16(double value) {
    return {.bits = (uint16_t)((__float_as_uint((float)value) + 0x8000) >> 16)};
}

} // namespace relax
