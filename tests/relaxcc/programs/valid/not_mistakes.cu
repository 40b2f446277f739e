// Valid code that looks like what nvcc refuses, since it reuses names.
// flags: --extended-lambda --expt-relaxed-constexpr
#include <algorithm>
#include <stdio.h>

int count, total, *data, n, step, width;
__constant__ int limit = 3, *target;

int scale(int x) {
    return 10 * x;
}
__device__ float scale(float x) {
    return 2 * x;
}
int apply(int x) {
    return x;
}
constexpr int cube(int x) {
    return x * x * x;
}
__device__ int only_on_device(int x) {
    return x;
}

namespace other {
__device__ int width = 4;
}

struct Pool {
    int count;
    __device__ int rand() const {
        return count;
    }
    __device__ void free(int *slot) const;
    __device__ int use() const {
        int slot = 1;
        free(&slot);
        return rand() + slot;
    }
};
__device__ void Pool::free(int *slot) const {
    *slot = 0;
}

template <class Function>
__global__ void hide(Function apply, int *data) {
    int first = 1, total = 2, *const n = &first;
    for (int i = 0, step = 1; i < 2; i += step)
        total += *n;
    const Pool pool = {5};
    using other::width;
    int limit = sizeof count + sizeof(scale(1));
    limit += width;
    (void)count;
    target[0] = total;
    *target += limit;
    printf("%d %d %d %d\n", apply(pool.count), pool.rand() + pool.use(), *data,
           (int)scale(1.0F) + cube(2) + std::max(1, 2));
}

int main() {
    cudaMalloc(&data, sizeof(int));
    cudaMemcpyToSymbol(target, &data, sizeof data);
    const decltype(only_on_device(0)) count = 1;
    hide<<<1, 1>>>([=] __device__(int x) { return only_on_device(x) + count; }, data);
    return cudaDeviceSynchronize();
}

// prints:
// 6 10 16 12
