// A kernel writes to an array that was freed, and whose place a new one might have taken.
// says: freed
__global__ void fill(int *values) {
    values[threadIdx.x] = 1; // here
}

int main() {
    int *old, *fresh;
    cudaMalloc(&old, 32 * sizeof(int));
    cudaFree(old);
    cudaMalloc(&fresh, 32 * sizeof(int));
    fill<<<1, 32>>>(old);
    cudaDeviceSynchronize();
}
