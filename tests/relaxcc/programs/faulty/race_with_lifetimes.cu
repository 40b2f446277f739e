// Stream b is ordered neither after the allocation of one array, nor before the freeing of another.
// reports: 2
// says: cudaMallocAsync allocates it
// says: cudaFreeAsync frees it
__global__ void fill(int *array) {
    array[threadIdx.x] = 1;
}

int main() {
    cudaStream_t a, b;
    cudaStreamCreate(&a);
    cudaStreamCreate(&b);
    int *early, *late;
    cudaMalloc(&late, 128);
    cudaMallocAsync(&early, 128, a); // here
    fill<<<1, 32, 0, b>>>(early);
    fill<<<1, 32, 0, b>>>(late);
    cudaFreeAsync(late, a); // here
    cudaDeviceSynchronize();
}
