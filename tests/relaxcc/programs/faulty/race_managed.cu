// The host reads managed memory without waiting for the kernel that writes it.
// says: race
// says: cudaDeviceSynchronize()
#include <stdio.h>

__global__ void produce(int *value) {
    *value = 42; // here
}

int main() {
    int *value;
    cudaMallocManaged(&value, sizeof(int));
    *value = 0;
    produce<<<1, 1>>>(value);
    printf("%d\n", *value); // here
}
