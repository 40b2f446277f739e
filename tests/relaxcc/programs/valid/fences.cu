// Blocks pass plain data to each other in one launch, ordered by an atomic between two fences.
#include <stdio.h>

enum { BLOCKS = 12 };

__managed__ int lock, guarded, partial[BLOCKS], total, message, ready, received;
__managed__ unsigned finished;

__global__ void add_under_lock() {
    if (threadIdx.x % 16 != 0)
        return;
    while (atomicCAS(&lock, 0, 1) != 0) {
    }
    __threadfence(); // see what the lock's last holder wrote
    guarded += blockIdx.x;
    __threadfence(); // and show the next what this one wrote
    atomicExch(&lock, 0);
}

// The block that finishes last adds up what all of them found.
__global__ void sum_in_last_block() {
    __shared__ bool is_last;
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = blockIdx.x * blockIdx.x;
        __threadfence();
        is_last = atomicInc(&finished, gridDim.x - 1) == gridDim.x - 1;
        __threadfence();
    }
    __syncthreads();
    if (is_last && threadIdx.x < gridDim.x)
        atomicAdd(&total, partial[threadIdx.x]);
}

// Two small blocks run at the same time on any card, so either may wait for the other.
__global__ void send(int sender, int value) {
    if (blockIdx.x == sender) {
        message = value;
        __threadfence();
        atomicExch(&ready, value);
    } else {
        while (atomicAdd(&ready, 0) != value) {
        }
        __threadfence();
        received = message;
    }
}

int main() {
    add_under_lock<<<BLOCKS, 64>>>();
    sum_in_last_block<<<BLOCKS, 64>>>();
    cudaDeviceSynchronize();
    printf("under the lock %d, in the last block %d\n", guarded, total);
    for (int sender = 0; sender < 2; sender++) {
        send<<<2, 1>>>(sender, 40 + sender);
        cudaDeviceSynchronize();
        printf("block %d sent %d\n", sender, received);
    }
}

// prints:
// under the lock 264, in the last block 506
// block 0 sent 40
// block 1 sent 41
