// Only the first block to have the lock lacks the fence after it, so this run's order hides that.
// says: after taking it
__device__ int lock;
__device__ volatile int total;

__global__ void add() {
    while (atomicCAS(&lock, 0, 1) != 0) {
    }
    if (blockIdx.x > 0)
        __threadfence();
    total = total + 1; // here
    __threadfence();
    atomicExch(&lock, 0);
}

int main() {
    add<<<2, 1>>>();
    cudaDeviceSynchronize();
}
