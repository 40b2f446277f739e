#include "common/relaxcc/runtime/fiber.h"

#include <atomic>
#include <sys/mman.h>

#include "common/relaxcc/runtime/errors.h"

namespace {

// A guard takes one of the 65,530 mappings that Linux allows, and a whole grid may need stacks.
constexpr int MOST_GUARDS = 20000;

char *new_stack() {
    static std::atomic<int> stacks;
    char *memory =
        (char *)mmap(nullptr, cpu::STACK_GUARD + cpu::STACK_BYTES, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        cpu::give_up("there is no memory left for the stacks of a kernel's threads");
    if (stacks++ < MOST_GUARDS)
        mprotect(memory, cpu::STACK_GUARD, PROT_NONE);
    return memory + cpu::STACK_GUARD;
}

} // namespace

char *cpu::top_of_stack(char *bottom, unsigned index) {
    return bottom + STACK_BYTES - 64 - size_t{320} * (index % 128);
}

void cpu::fiber_start(Fiber &fiber, void (*entry)(), unsigned index) {
    char *bottom = fiber.bottom ? fiber.bottom : new_stack();
    char *top = top_of_stack(bottom, index);
#if defined(__x86_64__)
    top -= sizeof(void *); // where a call would have left its return address
#endif
    fiber = {(void *)entry, top, nullptr, bottom};
}
