// Launches in macros and odd places, and text that only looks like a launch: say<<<1, 1>>>(0).
#include <stdio.h>

#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)
#define ONE_THREAD 1, 1
#define KERNEL(name) __global__ void name##_kernel(int n)
#define LAUNCH_NAMED(name, n)                                                                      \
    do {                                                                                           \
        name##_kernel<<<1, 1>>>(n);                                                                \
        cudaDeviceSynchronize();                                                                   \
    } while (0)

__global__ void say(int n) {
    printf("%d\n", n);
}

KERNEL(negate) {
    printf("%d\n", -n);
}

#if 0
Nobody compiles this <<< unfinished launch.
#endif

struct Sink {};

template <class T>
int operator<<(Sink, T value) {
    return value;
}

static void launch_and_return(int n) {
    return say<<<1, 1>>>(n);
}

int main() {
    puts("say<<<1, 1>>>(0); __shared__ \" <<<"); /* say<<<1, 1>>>(0); */
    puts(R"raw(")<<<1, 1>>>( // __global__)raw");
    printf("%c %d\n", '"', 1'000);

    LAUNCH(say, 1);
    say<<<ONE_THREAD>>>(2);
    LAUNCH_NAMED(negate, 3);
    // clang-format off
    say << <1, 1 >> > (4);
    say
        <<<1, // blocks
           1 /* threads >>> */>>>
        (5);
    say<<<4 >> 2, 2 > 1 ? 1 : 2>>>(6);
    say<<<1, 1>>>(operator<<<int>(Sink(), 7));
    // clang-format on
    say<<<dim3(1, 1, 1), dim3{1, 1}, 0, 0>>>(8);
    if (cudaGetLastError() != cudaSuccess)
        say<<<1, 1>>>(0);
    else
        say<<<1, 1>>>(9);
    launch_and_return(10);
    [](int n) { say<<<1, 1>>>(n); }(11);
    return cudaDeviceSynchronize();
}

// prints:
// say<<<1, 1>>>(0); __shared__ " <<<
// ")<<<1, 1>>>( // __global__
// " 1000
// 1
// 2
// -3
// 4
// 5
// 6
// 7
// 8
// 9
// 10
// 11
