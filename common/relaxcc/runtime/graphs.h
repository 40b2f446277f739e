// A node of a graph is what a call would have put in a stream.
#pragma once

#include "common/relaxcc/runtime/streams.h"

namespace cpu {

using Submit = std::function<cudaError_t(cudaStream_t)>;

// Captures the call, and leaves `task` alone if the call has nothing to do.
cudaError_t task_of(const Submit &submit, Task &task);
Submit kernel_node(const cudaKernelNodeParams *launch);

} // namespace cpu
