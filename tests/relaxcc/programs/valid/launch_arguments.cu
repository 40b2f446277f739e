// A launch converts its arguments as a call does, evaluates them once, and copies them at once.
#include <stdio.h>

struct Point {
    int x, y;
};

__global__ void defaults(int a, int b = 7) {
    printf("defaults %d %d\n", a, b);
}
__global__ void optional(const float *data) {
    printf("%s\n", data ? "data" : "no data");
}
__global__ void point(Point p) {
    printf("point %d %d\n", p.x, p.y);
}
__global__ void unnamed(int, float *, int last) {
    printf("last %d\n", last);
}
__global__ void scale(double scale) {
    printf("scale %g\n", scale);
}
__global__ void nothing(void) {
    printf("nothing\n");
}
__global__ void declared_first(int);

template <class... Values>
__global__ void count(Values... values) {
    printf("%d values\n", (int)sizeof...(values));
}

// Every thread has a copy of its own, so none sees what another adds.
__global__ void add_to_copy(Point p) {
    p.x += threadIdx.x;
    __syncthreads();
    if (threadIdx.x == 3)
        printf("copy %d\n", p.x);
}

int main() {
    defaults<<<1, 1>>>(1);
    defaults<<<1, 1>>>(1, 2);
    optional<<<1, 1>>>(NULL);
    optional<<<1, 1>>>(0);
    optional<<<1, 1>>>(nullptr);
    point<<<1, 1>>>({3, 4});
    unnamed<<<1, 1>>>(1, NULL, 3);
    scale<<<1, 1>>>(2);
    nothing<<<1, 1>>>();
    declared_first<<<1, 1>>>(5);
    count<<<1, 1>>>(1, 2.0, 'c');

    Point p = {10, 20};
    add_to_copy<<<1, 64>>>(p);
    p.x = -1;

    int blocks = 1, argument = 8;
    defaults<<<blocks++, 1>>>(argument++);

    void *arguments[] = {&blocks, &argument};
    cudaLaunchKernel((const void *)defaults, dim3(1), dim3(1), arguments, 0, 0);
    blocks = 3;
    cudaLaunchKernel(defaults, dim3(1), dim3(1), arguments);
    return cudaDeviceSynchronize();
}

__global__ void declared_first(int n) {
    printf("defined later %d\n", n);
}

// prints:
// defaults 1 7
// defaults 1 2
// no data
// no data
// no data
// point 3 4
// last 3
// scale 2
// nothing
// defined later 5
// 3 values
// copy 13
// defaults 8 7
// defaults 2 9
// defaults 3 9
