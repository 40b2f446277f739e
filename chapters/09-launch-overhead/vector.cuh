#pragma once

#include "common/cuda/kernel.cuh"

enum { WIDTH = 16 / sizeof(real) };

// Sixteen bytes that move in one instruction. Their address must be a multiple of 16.
typedef struct __align__(16) {
    real at[WIDTH];
} Vector;
