// Copies to and from CUDA arrays, and copies of boxes.
#include "common/relaxcc/runtime/copy.h"
#include "common/relaxcc/runtime/errors.h"
#include "common/relaxcc/runtime/texture.h"

namespace {

using cpu::Queue;

// One end of a copy: an array or pitched memory, and where the box starts in it, with x in bytes.
struct End {
    cudaArray_const_t array;
    cudaPitchedPtr memory;
    cudaPos corner;

    char *slice(size_t z) const {
        const size_t row = (corner.z + z) * memory.ysize + corner.y;
        return (char *)memory.ptr + row * memory.pitch + corner.x;
    }
};

End in_array(cudaArray_const_t array, size_t x, size_t y) {
    return {array, {}, {x, y, 0}};
}

End in_memory(const void *memory, size_t pitch) {
    return {nullptr, {const_cast<void *>(memory), pitch, 0, 0}, {}};
}

bool fits(size_t start, size_t count, size_t size) {
    return start <= size && count <= size - start;
}

// Checks that the box lies within this end, and finds an array's memory.
cudaError_t prepare(End &end, cudaExtent box) {
    const auto [x, y, z] = end.corner;
    if (!end.array == !end.memory.ptr)
        return cpu::refuse(cudaErrorInvalidValue,
                           "each end of a copy must be either an array or a pointer");
    if (!end.array) {
        if (box.height * box.depth == 1 && y == 0 && z == 0 && end.memory.pitch == 0)
            end.memory.pitch = x + box.width; // a single row has no use for a pitch
        if (!fits(x, box.width, end.memory.pitch))
            return cpu::refuse(cudaErrorInvalidPitchValue,
                               "rows of %zu bytes do not fit in a pitch of %zu", x + box.width,
                               end.memory.pitch);
        if (z + box.depth > 1 && !fits(y, box.height, end.memory.ysize))
            return cpu::refuse(cudaErrorInvalidValue, "%zu rows do not fit in slices of %zu",
                               y + box.height, end.memory.ysize);
        return cudaSuccess;
    }
    if (const cudaError_t error = cpu::check_array(end.array))
        return error;
    const cpu::Texels &texels = end.array->texels;
    if (!fits(x, box.width, texels.pitch) || !fits(y, box.height, texels.size[1]) ||
        !fits(z, box.depth, texels.size[2]))
        return cpu::refuse(cudaErrorInvalidValue,
                           "a copy reaches to %zu bytes x %zu x %zu in an array of %zu bytes x %zu "
                           "x %zu",
                           x + box.width, y + box.height, z + box.depth, texels.pitch,
                           texels.size[1], texels.size[2]);
    end.memory = {texels.memory, texels.pitch, texels.pitch, texels.size[1]};
    return cudaSuccess;
}

// The box's width is in bytes.
cudaError_t copy_box(End to, End from, cudaExtent box, cudaMemcpyKind kind, Queue queue) {
    if (box.width == 0 || box.height == 0 || box.depth == 0)
        return cudaSuccess;
    cudaError_t error = prepare(to, box);
    if (!error)
        error = prepare(from, box);
    for (size_t z = 0; z < box.depth && !error; z++)
        error = cpu::submit_copy({to.slice(z), to.memory.pitch, from.slice(z), from.memory.pitch,
                                  box.width, box.height, kind},
                                 queue);
    return error;
}

// cudaMemcpy3D counts x in texels within an array, and its width too if either end is an array.
cudaError_t copy_3d(const cudaMemcpy3DParms *copy, Queue queue) {
    if (!copy)
        return cpu::refuse(cudaErrorInvalidValue, "cudaMemcpy3D was given no parameters");
    End to = {copy->dstArray, copy->dstPtr, copy->dstPos};
    End from = {copy->srcArray, copy->srcPtr, copy->srcPos};
    size_t unit = 0;
    for (End *end : {&to, &from}) {
        if (!end->array)
            continue;
        if (const cudaError_t error = cpu::check_array(end->array))
            return error;
        if (unit != 0 && unit != end->array->texels.texel_bytes())
            return cpu::refuse(cudaErrorInvalidValue, "the arrays' texels differ in size");
        unit = end->array->texels.texel_bytes();
        end->corner.x *= unit;
    }
    cudaExtent box = copy->extent;
    box.width *= unit != 0 ? unit : 1;
    return copy_box(to, from, box, copy->kind, queue);
}

// The older copies take a run of bytes, which goes on from the end of one row to the next.
cudaError_t copy_run(End to, End from, size_t bytes, cudaMemcpyKind kind, Queue queue) {
    End &end = to.array ? to : from;
    if (const cudaError_t error = cpu::check_array(end.array))
        return error;
    const cpu::Texels &texels = end.array->texels;
    const auto [x, y, z] = end.corner;
    if (x >= texels.pitch || y >= texels.size[1] ||
        !fits(y * texels.pitch + x, bytes, texels.size[1] * texels.pitch))
        return cpu::refuse(cudaErrorInvalidValue, "a copy of %zu bytes runs off its array", bytes);
    end = in_memory(texels.row(y, z) + x, bytes);
    return copy_box(to, from, {bytes, 1, 1}, kind, queue);
}

} // namespace

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t bytes,
                              cudaMemcpyKind kind) {
    return copy_run(in_array(to, x, y), in_memory(from, bytes), bytes, kind, {});
}

cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                cudaMemcpyKind kind) {
    return copy_run(in_memory(to, bytes), in_array(from, x, y), bytes, kind, {});
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                   size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_run(in_array(to, x, y), in_memory(from, bytes), bytes, kind, stream);
}

cudaError_t cudaMemcpyFromArrayAsync(void *to, cudaArray_const_t from, size_t x, size_t y,
                                     size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_run(in_memory(to, bytes), in_array(from, x, y), bytes, kind, stream);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                size_t row_bytes, size_t rows, cudaMemcpyKind kind) {
    return copy_box(in_array(to, x, y), in_memory(from, pitch), {row_bytes, rows, 1}, kind, {});
}

cudaError_t cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t row_bytes, size_t rows, cudaMemcpyKind kind) {
    return copy_box(in_memory(to, pitch), in_array(from, x, y), {row_bytes, rows, 1}, kind, {});
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                     size_t pitch, size_t row_bytes, size_t rows,
                                     cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_box(in_array(to, x, y), in_memory(from, pitch), {row_bytes, rows, 1}, kind, stream);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t row_bytes, size_t rows, cudaMemcpyKind kind,
                                       cudaStream_t stream) {
    return copy_box(in_memory(to, pitch), in_array(from, x, y), {row_bytes, rows, 1}, kind, stream);
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t to_x, size_t to_y,
                                     cudaArray_const_t from, size_t from_x, size_t from_y,
                                     size_t row_bytes, size_t rows, cudaMemcpyKind kind) {
    return copy_box(in_array(to, to_x, to_y), in_array(from, from_x, from_y), {row_bytes, rows, 1},
                    kind, {});
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *copy) {
    return copy_3d(copy, {});
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *copy, cudaStream_t stream) {
    return copy_3d(copy, stream);
}
