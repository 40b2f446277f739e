// A warp's call waits for the lanes of its own mask, whatever the other lanes are waiting for.
#include <stdio.h>

const unsigned ALL = 0xffffffff, LOW_HALF = 0x0000ffff, HIGH_HALF = 0xffff0000;

__global__ void half_then_whole(int *out) {
    const int lane = threadIdx.x;
    int neighbour = 1000 + lane;
    if (lane < 16)
        neighbour = __shfl_xor_sync(LOW_HALF, neighbour, 1);
    out[lane] = __shfl_xor_sync(ALL, lane, 16);
    out[32 + lane] = neighbour;
}

__global__ void sum_eight_then_broadcast(int *out) {
    const int lane = threadIdx.x;
    int value = lane + 1;
    if (lane < 8)
        for (int distance = 4; distance > 0; distance /= 2)
            value += __shfl_xor_sync(0xff, value, distance);
    out[lane] = __shfl_sync(ALL, value, 0);
}

__global__ void shuffle_then_syncwarp(int *out) {
    __shared__ double slots[16];
    const int lane = threadIdx.x;
    if (lane >= 16)
        slots[lane - 16] = __shfl_xor_sync(HIGH_HALF, (double)(lane - 16), 1);
    __syncwarp();
    if (lane < 16)
        out[lane] = slots[lane];
}

// The lanes that have work vote for the mask, once for each row.
__global__ void ballot_then_sum(int *out, int n, int rows) {
    const int lane = threadIdx.x;
    for (int row = 0; row < rows; row++) {
        const unsigned mask = __ballot_sync(ALL, lane < n);
        if (lane < n) {
            int sum = 1;
            for (int distance = 16; distance > 0; distance /= 2) {
                const int further = __shfl_down_sync(mask, sum, distance);
                if (lane + distance < n)
                    sum += further;
            }
            if (lane == 0)
                out[row] = sum;
        }
    }
    __syncthreads();
}

// The lanes of one mask may meet from different lines.
__global__ void meet_across_branches(int *out) {
    const int lane = threadIdx.x;
    if (lane % 2)
        out[lane] = __shfl_xor_sync(ALL, 100 + lane, 1);
    else
        out[lane] = -__shfl_xor_sync(ALL, 200 + lane, 1);
}

int main() {
    int *out;
    cudaMallocManaged(&out, 64 * sizeof(int));
    half_then_whole<<<1, 32>>>(out);
    cudaDeviceSynchronize();
    printf("%d %d %d %d, %d %d\n", out[0], out[15], out[16], out[31], out[32], out[48]);

    sum_eight_then_broadcast<<<1, 32>>>(out);
    cudaDeviceSynchronize();
    printf("%d %d %d\n", out[0], out[8], out[31]);

    shuffle_then_syncwarp<<<1, 32>>>(out);
    cudaDeviceSynchronize();
    printf("%d %d %d %d\n", out[0], out[1], out[2], out[3]);

    ballot_then_sum<<<1, 32>>>(out, 20, 3);
    cudaDeviceSynchronize();
    printf("%d %d %d\n", out[0], out[1], out[2]);

    meet_across_branches<<<1, 32>>>(out);
    cudaDeviceSynchronize();
    printf("%d %d\n", out[0], out[1]);
    return cudaFree(out);
}

// prints:
// 16 31 0 15, 1001 1016
// 36 36 36
// 1 0 3 2
// 20 20 20
// -101 200
