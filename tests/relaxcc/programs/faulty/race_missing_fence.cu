// Without a fence, the last block may see the count rise before it sees the partial sums.
// says: race
// says: __threadfence()
__device__ int partial[4], finished, total;

__global__ void sum_in_last_block() {
    partial[blockIdx.x] = blockIdx.x + 1; // here
    if (atomicAdd(&finished, 1) == gridDim.x - 1)
        for (int block = 0; block < gridDim.x; block++)
            total += partial[block]; // here
}

int main() {
    sum_in_last_block<<<4, 1>>>();
    cudaDeviceSynchronize();
}
