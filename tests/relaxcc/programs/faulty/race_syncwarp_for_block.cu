// __syncwarp orders the lanes of one warp, but this value passes between two, in device memory.
// says: race
// says: __syncthreads()
__device__ int message, received;

__global__ void pass_on() {
    if (threadIdx.x == 0)
        message = 42; // here
    __syncwarp();
    if (threadIdx.x == 32)
        received = message; // here
}

int main() {
    pass_on<<<1, 64>>>();
    cudaDeviceSynchronize();
}
