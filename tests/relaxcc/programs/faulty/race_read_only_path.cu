// says: __ldg
__device__ int values[64], seen[64];

__global__ void swap_halves() {
    values[threadIdx.x] = 5; // here
    __syncthreads();
    seen[threadIdx.x] = __ldg(&values[threadIdx.x ^ 32]); // here
}

int main() {
    swap_halves<<<1, 64>>>();
    cudaDeviceSynchronize();
}
