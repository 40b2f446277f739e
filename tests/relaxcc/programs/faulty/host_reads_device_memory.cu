// The host reads the result without copying it back.
// says: device memory
#include <stdio.h>

__global__ void produce(int *value) {
    *value = 42;
}

int main() {
    int *value;
    cudaMalloc(&value, sizeof(int));
    produce<<<1, 1>>>(value);
    cudaDeviceSynchronize();
    printf("%d\n", *value); // here
}
