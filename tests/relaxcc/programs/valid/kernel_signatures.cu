// The ways to write a kernel's head, from which its launch must still find it.
#include <stdio.h>
#include <type_traits>

template <class T>
__global__ void restricted(const T *__restrict__ in, T *const __restrict__ out) {
    printf("restricted %d\n", in == out);
}

template <class T, class = void, typename std::enable_if<std::is_integral<T>::value, int>::type = 0>
__global__ void chosen(T) {
    printf("integer\n");
}
template <class T, std::enable_if_t<std::is_floating_point<T>::value, int> = 0>
__global__ void chosen(T) {
    printf("real\n");
}

template <class T>
__global__ void special(T) {
    printf("general\n");
}
template <>
__global__ void special<char>(char) {
    printf("special\n");
}
template __global__ void special<long>(long);

template <class T>
struct Box {
    T value;
};
template <template <class> class Holder, unsigned... SIZES>
__global__ void held(Holder<int> holder) {
    printf("held %d, %d sizes\n", holder.value, (int)sizeof...(SIZES));
}

__device__ __forceinline__ int twice(int n) {
    return n > 0 ? 2 + twice(n - 1) : 0;
}
template <int (*FUNCTION)(int)>
__global__ void apply(unsigned long n, int rows[][2], int (*)[2], int (*unused)(int),
                      struct Box<int>) {
    printf("applied %d\n", FUNCTION(n) + (rows != NULL) + (unused != NULL));
}

namespace space {
__global__ void __launch_bounds__(64, 2) declared(const __grid_constant__ Box<int> box);
}
__global__ void __launch_bounds__(64, 2) space::declared(const __grid_constant__ Box<int> box) {
    printf("declared %d\n", box.value);
}

template <int THREADS>
static void __global__ __launch_bounds__(THREADS > 32 ? THREADS : 32) name(int address) {
    printf("name %d\n", address);
}

struct Owner {
    int value;
    Owner() : value(9) {}
    __host__ __device__ Owner(const Owner &other) : value(other.value) {}
    friend __global__ void befriended(const Owner owner);
};
__global__ auto trailing() -> void {
    printf("trailing\n");
}
__global__ void befriended(const Owner owner) {
    printf("befriended %d\n", owner.value);
}

// The program's own names may be anything.
enum Where { gpu, cpu };

int main() {
    restricted<float><<<1, 1>>>(NULL, NULL);
    chosen<<<1, 1>>>(1);
    chosen<<<1, 1>>>(1.0);
    special<<<1, 1>>>(1L);
    special<<<1, 1>>>('a');
    held<Box, 1, 2><<<1, 1>>>({7});
    apply<twice><<<1, 1>>>(4, NULL, NULL, NULL, {});
    space::declared<<<1, 1>>>({5});
    name<1><<<cpu, 1>>>(6);
    trailing<<<1, 1>>>();
    befriended<<<1, 1>>>(Owner());
    return cudaDeviceSynchronize();
}

// prints:
// restricted 1
// integer
// real
// general
// special
// held 7, 2 sizes
// applied 8
// declared 5
// name 6
// trailing
// befriended 9
