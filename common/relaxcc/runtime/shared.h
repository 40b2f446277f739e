// A block's shared memory. Each variable has pages of its own between guards, so that an overrun
// spoils nothing else, and is filled with NaN when the block first meets it.
#pragma once

#include <memory>
#include <vector>

#include "common/relaxcc/runtime/memory.h"

namespace cpu {

class SharedMemory {
  public:
    void clear() {
        count = used_bytes = 0;
    }

    void *find(const void *key) const {
        for (size_t v = 0; v < count; v++)
            if (variables[v].key == key)
                return variables[v].start;
        return nullptr;
    }

    // Dynamic shared memory has no name.
    void *add(const void *key, size_t bytes, const char *name);
    Region *near(const void *address) const;

    template <class Visit>
    void for_each(Visit visit) const {
        for (size_t v = 0; v < count; v++)
            visit(*variables[v].region);
    }

  private:
    struct Variable {
        const void *key;
        void *start;
        std::unique_ptr<Region> region;
    };

    // The first `count` are in use. The others keep their pages for the next block.
    std::vector<Variable> variables;
    size_t count = 0, used_bytes = 0;
};

} // namespace cpu
