// Making and freeing CUDA arrays.
#include <algorithm>
#include <mutex>
#include <set>

#include "common/relaxcc/runtime/errors.h"
#include "common/relaxcc/runtime/texture.h"

namespace {

struct Arrays {
    std::mutex lock;
    std::set<cudaArray_const_t> live;
};

// Never destroyed, since a program's own static destructors may still free arrays.
Arrays &arrays() {
    static Arrays &all = *new Arrays;
    return all;
}

const char *objection_to_shape(cudaExtent extent, unsigned flags) {
    const auto [width, height, depth] = extent;
    const bool layered = flags & cudaArrayLayered, cube = flags & cudaArrayCubemap;
    if (flags & ~(unsigned)(cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayCubemap |
                            cudaArrayTextureGather))
        return "has a flag that does not exist";
    if (width == 0)
        return "must have a width";
    if (cube && (width != height || depth == 0 || (layered ? depth % 6 != 0 : depth != 6)))
        return "that is a cubemap must be square, with a depth of 6 for each cube";
    if (layered && depth == 0)
        return "that is layered must have the number of layers as its depth";
    if (layered || cube)
        return std::max(width, height) > 32768 || depth > 2048
                   ? "can have at most 2048 layers of 32768 x 32768"
                   : nullptr;
    if (depth > 0 && height == 0)
        return "that has a depth must have a height";
    if (depth > 0 && std::max({width, height, depth}) > 16384)
        return "can be at most 16384 x 16384 x 16384";
    return width > 131072 || height > 65536 ? "can be at most 131072 x 65536" : nullptr;
}

} // namespace

cudaError_t cpu::check_format(const cudaChannelFormatDesc &format) {
    const auto [x, y, z, w, kind] = format;
    const bool integer =
        kind == cudaChannelFormatKindSigned || kind == cudaChannelFormatKindUnsigned;
    const bool sized = (integer && x == 8) || x == 16 || x == 32;
    const bool alike = z == w && (y == 0 ? z == 0 : y == x && (z == 0 || z == x));
    if (sized && alike && (integer || kind == cudaChannelFormatKindFloat))
        return cudaSuccess;
    return refuse(cudaErrorInvalidChannelDescriptor,
                  "a texel must have 1, 2 or 4 equal channels of at most 32 bits");
}

cudaError_t cpu::check_array(cudaArray_const_t array) {
    const std::lock_guard guard(arrays().lock);
    if (arrays().live.count(array))
        return cudaSuccess;
    return refuse(cudaErrorInvalidResourceHandle, "%p is not a CUDA array, or has been freed",
                  (const void *)array);
}

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
    return {x, y, z, w, kind};
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const cudaChannelFormatDesc *format,
                              cudaExtent extent, unsigned flags) {
    if (!array || !format)
        return cpu::refuse(cudaErrorInvalidValue, "making an array needs a handle and a format");
    if (const cudaError_t error = cpu::check_format(*format))
        return error;
    if (const char *objection = objection_to_shape(extent, flags))
        return cpu::refuse(cudaErrorInvalidValue, "an array %s", objection);

    const size_t rows = std::max<size_t>(extent.height, 1);
    const size_t slices = std::max<size_t>(extent.depth, 1);
    cpu::Texels texels = {nullptr, *format, {extent.width, rows, slices}, 0};
    texels.pitch = extent.width * texels.texel_bytes();
    if (const cudaError_t error = cudaMalloc(&texels.memory, texels.pitch * rows * slices))
        return error;
    *array = new cudaArray{texels, extent, flags};
    const std::lock_guard guard(arrays().lock);
    arrays().live.insert(*array);
    return cudaSuccess;
}

cudaError_t cudaMallocArray(cudaArray_t *array, const cudaChannelFormatDesc *format, size_t width,
                            size_t height, unsigned flags) {
    return cudaMalloc3DArray(array, format, {width, height, 0}, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
    if (!array)
        return cudaSuccess;
    if (const cudaError_t error = cpu::check_array(array))
        return error;
    const cudaError_t error = cudaFree(array->texels.memory);
    const std::lock_guard guard(arrays().lock);
    arrays().live.erase(array);
    delete array;
    return error;
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc *format, cudaExtent *extent, unsigned *flags,
                             cudaArray_t array) {
    if (const cudaError_t error = cpu::check_array(array))
        return error;
    if (format)
        *format = array->texels.format;
    if (extent)
        *extent = array->extent;
    if (flags)
        *flags = array->flags;
    return cudaSuccess;
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc *format, cudaArray_const_t array) {
    return cudaArrayGetInfo(format, nullptr, nullptr, const_cast<cudaArray_t>(array));
}
