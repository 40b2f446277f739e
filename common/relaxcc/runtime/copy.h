// Copies and fills, of rows.
#pragma once

#include <optional>

#include "common/relaxcc/runtime/streams.h"

namespace cpu {

using Queue = std::optional<cudaStream_t>; // none for a call that takes no stream

struct Copy {
    void *to;
    size_t to_pitch;
    const void *from;
    size_t from_pitch, row_bytes, rows;
    cudaMemcpyKind kind;
};

inline Copy flat_copy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
    return {to, bytes, from, bytes, bytes, 1, kind};
}

cudaError_t submit_copy(const Copy &copy, Queue queue);
cudaError_t submit_fill(const cudaMemsetParams &fill, Queue queue);

} // namespace cpu
