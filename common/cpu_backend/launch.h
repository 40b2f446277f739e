// What translate.sed turns a launch into:
//     kernel<<<grid, block>>>(a, b)   becomes   cpu::launcher("kernel", kernel, grid, block)(a, b)
// Part of cuda_runtime.h.
#pragma once

#include <type_traits>

namespace cpu {

// A kernel with its arguments, and the shape to run it in.
struct Launch {
    const char *written_name; // as the launch spells it, which may be a pointer's
    const void *function;
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
};

struct Kernel {
    virtual void run_thread() const = 0;
    virtual ~Kernel() = default;
};

// Both leave an error for cudaGetLastError() where a GPU would fail.
bool accept_pointer(const Launch &launch, int argument, const void *pointer);
void submit(const Launch &launch, const Kernel *kernel); // takes ownership

// Pointers hide inside structs too. To find them, a struct is brace-initialised from Probes, each
// of which converts to one scalar member: to all ones for a pointer, and to zero for the rest.
struct Probe {
    template <class T, class = std::enable_if_t<!std::is_aggregate_v<T>>>
    operator T() const {
        if constexpr (std::is_pointer_v<T>)
            return same_bits<T>(~uintptr_t{0});
        else
            return T{};
    }
};

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
template <class T, class... Probes>
void mark_pointers(T *marked, long, Probes... probes) {
    const T value{probes...};
    __builtin_memcpy((void *)marked, &value, sizeof value);
}

template <class T, class... Probes>
auto mark_pointers(T *marked, int, Probes... probes) -> decltype(void(T{probes..., Probe{}})) {
    mark_pointers(marked, 0, probes..., Probe{});
}
#pragma GCC diagnostic pop

template <class T>
bool accept_argument(const Launch &launch, int argument, const T &value) {
    if constexpr (std::is_pointer_v<T>) {
        return accept_pointer(launch, argument, (const void *)value);
    } else if constexpr (std::is_aggregate_v<T> && alignof(T) >= alignof(void *)) {
        constexpr size_t words = sizeof(T) / sizeof(void *);
        alignas(T) uintptr_t marks[words];
        const void *pointers[words];
        mark_pointers((T *)marks, 0);
        __builtin_memcpy((void *)pointers, &value, sizeof value);
        for (size_t w = 0; w < words; w++)
            if (marks[w] == ~uintptr_t{0} && !accept_pointer(launch, argument, pointers[w]))
                return false;
    }
    return true;
}

template <class Call>
struct BoundKernel final : Kernel {
    Call call;
    explicit BoundKernel(Call call) : call(call) {}
    void run_thread() const override {
        call();
    }
};

template <class... Parameters>
auto launcher(const char *name, void (*kernel)(Parameters...), dim3 grid, dim3 block,
              size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
    const Launch launch = {name, (const void *)kernel, grid, block, shared_bytes, stream};
    return [=](Parameters... arguments) {
        [[maybe_unused]] int position = 0;
        if ((accept_argument(launch, ++position, arguments) && ...))
            submit(launch, new BoundKernel([=] { kernel(arguments...); }));
    };
}

} // namespace cpu
