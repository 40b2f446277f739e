// The ways to declare a variable that lives on the device.
#include <stdio.h>

struct Pair {
    int low, high;
};

extern "C" {
__device__ int with_linkage = 1;
}
__device__ struct {
    int member;
} nameless = {2};
int __device__ braced{3}, *pointer, grid[2][2] = {{0, 0}, {0, 4}};
__device__ Pair pair{5, 6};
__device__ const int fixed[] = {7};
static __device__ volatile int flag = 8;

__device__ int negate(int n) {
    return -n;
}
__device__ int (*function)(int) = negate;

template <class T>
__device__ T each_type = 9;

template <int N>
__device__ int next() {
    static int counts[2] = {N, 0}, calls;
    return counts[0] + ++calls;
}

__global__ void show() {
    printf("%d %d %d %d %d\n", with_linkage, nameless.member, braced, grid[1][1], pair.high);
    printf("%d %d %d %d\n", fixed[0], flag, function(1), pointer == NULL);
    printf("%d %g %d\n", each_type<int>, each_type<float>, next<10>() + next<20>());
}

int main() {
    const float half = 0.5F;
    const int zero = 0;
    cudaMemcpyToSymbol(each_type<float>, &half, sizeof half);
    cudaMemcpyToSymbol(braced, &zero, sizeof zero);
    show<<<1, 1>>>();
    cudaDeviceSynchronize();
    return cudaGetLastError();
}

// prints:
// 1 2 0 4 6
// 7 8 -1 1
// 9 0.5 32
