// says: deadlock
// says: has not begun
__device__ unsigned arrived;

__global__ void wait_for_all() {
    if (threadIdx.x == 0) {
        atomicAdd(&arrived, 1);
        while (*(volatile unsigned *)&arrived < gridDim.x) { // here
        }
    }
    __syncthreads();
}

int main() {
    wait_for_all<<<700, 8>>>();
    return cudaDeviceSynchronize() != cudaSuccess;
}
