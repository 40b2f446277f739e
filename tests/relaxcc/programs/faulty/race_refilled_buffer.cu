// The host refills a pinned buffer that a copy may still be reading.
// says: race
int main() {
    int *device, *pinned;
    cudaMalloc(&device, sizeof(int));
    cudaMallocHost(&pinned, sizeof(int));
    *pinned = 1;
    cudaMemcpyAsync(device, pinned, sizeof(int), cudaMemcpyHostToDevice); // here
    *pinned = 2;                                                          // here
    cudaDeviceSynchronize();
}
