// A warp's sum by CUB.
// says: CUB
#include <cub/cub.cuh>

__global__ void sum(int *values) {
    __shared__ cub::WarpReduce<int>::TempStorage storage;
    values[threadIdx.x] = cub::WarpReduce<int>(storage).Sum(values[threadIdx.x]);
}

int main() {
    sum<<<1, 32>>>(NULL);
}
