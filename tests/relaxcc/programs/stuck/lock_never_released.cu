// says: deadlock
// says: releases its lock
__device__ int lock;

__global__ void leave_with_the_lock() {
    while (atomicCAS(&lock, 0, 1) != 0) { // here
    }
    if (blockIdx.x != 1)
        atomicExch(&lock, 0);
}

int main() {
    leave_with_the_lock<<<4, 1>>>();
    return cudaDeviceSynchronize() != cudaSuccess;
}
