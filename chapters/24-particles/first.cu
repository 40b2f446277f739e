// A histogram: how many of a million pairs of dice show each total. A thread takes one throw.
#include <stdio.h>

enum { THROWS = 1000000, BINS = 13, THREADS = 256 };
__managed__ int totals[THROWS], counts[BINS];

__global__ void count_totals(void) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < THROWS)
        atomicAdd(&counts[totals[i]], 1); // with ++, threads that chose one bin would lose counts
}

int main(void) {
    for (int i = 0; i < THROWS; i++) // the 36 ways for two dice to fall, in turn
        totals[i] = (1 + i % 6) + (1 + i / 6 % 6);
    count_totals<<<(THROWS + THREADS - 1) / THREADS, THREADS>>>();
    cudaDeviceSynchronize();
    if (cudaPeekAtLastError() != cudaSuccess) {
        printf("CUDA says: %s\n", cudaGetErrorString(cudaGetLastError()));
        return 1;
    }
    printf("total  count\n");
    for (int total = 2; total < BINS; total++)
        printf("%5d %6d\n", total, counts[total]);
}
