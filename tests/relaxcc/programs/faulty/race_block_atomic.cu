// An atomic of a block's scope is no atomic to the other blocks.
// says: drop the suffix
__device__ int count;

__global__ void count_threads() {
    atomicAdd_block(&count, 1); // here
}

int main() {
    count_threads<<<2, 32>>>();
    cudaDeviceSynchronize();
}
