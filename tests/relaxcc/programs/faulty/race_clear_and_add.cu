// One block clears the total while the others are already adding to it.
// says: race
__device__ int total;

__global__ void count_blocks() {
    if (blockIdx.x == 0)
        total = 0;        // here
    atomicAdd(&total, 1); // here
}

int main() {
    count_blocks<<<4, 1>>>();
    cudaDeviceSynchronize();
}
