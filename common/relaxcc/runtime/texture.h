// What an array, a texture object and a surface object are inside.
#pragma once

#include "common/relaxcc/include/cuda_runtime.h"

namespace cpu {

// A box of texels in device memory. Layers and the faces of a cube are its slices.
struct Texels {
    char *memory;
    cudaChannelFormatDesc format;
    size_t size[3]; // each at least 1
    size_t pitch;

    size_t texel_bytes() const {
        return (size_t)(format.x + format.y + format.z + format.w) / 8;
    }
    char *row(size_t y, size_t z) const {
        return memory + (z * size[1] + y) * pitch;
    }
};

// A texture object or a surface object is the address of one of these.
struct Texture {
    enum class Use { none, texture, surface };

    PlainTexels plain; // first, where tex1Dfetch looks for it
    Use use;
    bool linear; // over linear memory, so that it has an index and no coordinates
    Texels texels;
    cudaTextureDesc sampling;
};

// Each of these refuses what it finds wrong.
cudaError_t check_format(const cudaChannelFormatDesc &format);
cudaError_t check_array(cudaArray_const_t array);

} // namespace cpu

// A GPU keeps an array in an order of its own. Here it is in rows, with no padding.
struct cudaArray {
    cpu::Texels texels;
    cudaExtent extent; // as it was asked for, with 0 for a dimension that it lacks
    unsigned flags;
};
