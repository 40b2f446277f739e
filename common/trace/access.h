#pragma once

#include <cstddef>

// `place` is the instruction that made the access. All but a kernel's, to device memory, are
// ignored.
void record_access(const void *place, const void *address, size_t bytes, bool is_store);
