// The number of blocks is rounded down, so the host prints an element that no thread wrote.
// says: never written
#include <stdio.h>

__global__ void fill(int *values) {
    values[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}

int main() {
    int *values, host[100];
    cudaMalloc(&values, sizeof host);
    fill<<<100 / 32, 32>>>(values);
    cudaMemcpy(host, values, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d\n", host[0]);
    printf("%d\n", host[99]); // here
}
