// Shared memory. Each variable is a heap allocation of its own, so that ASan sees an overrun, and
// is filled with NaN when a block first meets it.
#include <cstdlib>
#include <cstring>
#include <new>

#include "common/cpu_backend/internal.h"

namespace {

constexpr int MAX_VARIABLES = 64;
constexpr std::align_val_t ALIGNMENT{16};

struct Variable {
    const void *key;
    size_t bytes;
    void *memory;
};

// The first `count` belong to the running block. The others keep their memory for the next.
__thread Variable variables[MAX_VARIABLES];
__thread int count;
__thread size_t dynamic_bytes, used_bytes;

} // namespace

void cpu::reset_shared_memory(size_t dynamic) {
    count = 0;
    used_bytes = 0;
    dynamic_bytes = dynamic;
}

void *cpu::shared_memory(const void *key, size_t bytes) {
    for (int v = 0; v < count; v++)
        if (variables[v].key == key)
            return variables[v].memory;

    if (!running_launch())
        fault("declares a __shared__ variable outside a kernel; move it inside");
    used_bytes += bytes;
    if (used_bytes > SHARED_LIMIT || count == MAX_VARIABLES)
        fault("asks for %zu bytes of shared memory in %d variables; the limits are 48 KB and %d",
              used_bytes, count + 1, MAX_VARIABLES);
    Variable &variable = variables[count++];
    if (!variable.memory || variable.bytes != bytes) {
        operator delete(variable.memory, ALIGNMENT);
        variable.memory = operator new(bytes, ALIGNMENT);
    }
    variable.key = key;
    variable.bytes = bytes;
    return memset(variable.memory, POISON, bytes);
}

void *cpu::dynamic_shared_memory() {
    return shared_memory(&dynamic_bytes, dynamic_bytes);
}
