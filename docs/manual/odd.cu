// Counts the odd numbers in an array. It has a race.
#include <stdio.h>

__global__ void count_odd(const int *numbers, int n, int *count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && numbers[i] % 2)
        *count += 1;
}

int main() {
    const int n = 200;
    int *numbers, *count;
    cudaMallocManaged(&numbers, n * sizeof(int));
    cudaMallocManaged(&count, sizeof(int));
    for (int i = 0; i < n; i++)
        numbers[i] = i;
    *count = 0;

    count_odd<<<1, 256>>>(numbers, n, count);
    cudaDeviceSynchronize();
    printf("%d are odd\n", *count);
}
