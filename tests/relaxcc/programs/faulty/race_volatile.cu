// volatile makes every access reach memory, but it does not make an update atomic.
// says: race
// says: atomicAdd
__device__ volatile int total;

__global__ void count_threads() {
    total = total + 1; // here
}

int main() {
    count_threads<<<2, 64>>>();
    cudaDeviceSynchronize();
}
