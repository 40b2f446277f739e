// The ways to name the kernel of a launch: through namespaces, templates, overloads and pointers.
#include <stdio.h>

namespace outer {
namespace inner {
__global__ void nested() {
    printf("nested\n");
}
} // namespace inner
} // namespace outer

namespace {
__global__ void hidden() {
    printf("hidden\n");
}
} // namespace

extern "C" __global__ void unmangled() {
    printf("unmangled\n");
}

template <class T>
__global__ void size_of(T value) {
    printf("%d bytes\n", (int)sizeof value);
}

template <class T>
__global__ void size_of(T *) {
    printf("a pointer to %d bytes\n", (int)sizeof(T));
}

template <int N, bool LARGE = (N > 2)>
__global__ void number() {
    printf("%d is %s\n", N, LARGE ? "large" : "small");
}

template <class T>
struct Pair {
    T first, second;
};

__global__ void overloaded(int) {
    printf("int\n");
}
__global__ void overloaded(double) {
    printf("double\n");
}
__global__ void one(int n) {
    printf("one %d\n", n);
}
static __global__ void two(int n) {
    printf("two %d\n", n);
}

typedef void (*Kernel)(int);

struct Variant {
    Kernel kernel;
};

static Kernel choose(bool first) {
    return first ? one : two;
}

int main() {
    outer::inner::nested<<<1, 1>>>();
    ::outer::inner::nested<<<1, 1>>>();
    hidden<<<1, 1>>>();
    unmangled<<<1, 1>>>();

    size_of<<<1, 1>>>('a');
    size_of<<<1, 1>>>((double *)NULL);
    size_of<short><<<1, 1>>>(1);
    size_of<Pair<Pair<int>>><<<1, 1>>>(Pair<Pair<int>>{});
    number<2><<<1, 1>>>();
    number<(8 >> 1), (1 < 2)><<<1, 1>>>();
    overloaded<<<1, 1>>>(1);
    overloaded<<<1, 1>>>(1.0);

    const Kernel table[] = {one, two};
    for (int i = 0; i < 2; i++)
        table[i]<<<1, 1>>>(i);
    const Variant variant = {one}, *chosen = &variant;
    variant.kernel<<<1, 1>>>(2);
    chosen->kernel<<<1, 1>>>(3);
    (*table[1])<<<1, 1>>>(4);
    choose(false)<<<1, 1>>>(5);
    return cudaDeviceSynchronize();
}

// prints:
// nested
// nested
// hidden
// unmangled
// 1 bytes
// a pointer to 8 bytes
// 2 bytes
// 16 bytes
// 2 is small
// 4 is large
// int
// double
// one 0
// two 1
// one 2
// one 3
// two 4
// two 5
