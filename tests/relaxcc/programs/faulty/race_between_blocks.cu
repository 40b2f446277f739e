// A barrier orders the threads of one block, and these values come from the next block.
// says: race
__device__ int values[128], shifted[128];

__global__ void shift() {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    values[i] = i + 1; // here
    __syncthreads();
    shifted[i] = values[(i + 1) % 128]; // here
}

int main() {
    shift<<<2, 64>>>();
    cudaDeviceSynchronize();
}
