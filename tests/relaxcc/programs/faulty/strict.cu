// Each of these is usually harmless, and is forgiven unless the check is strict.
// flags: --check=strict
// reports: 3
// says: is never freed
__device__ int found, best;

__global__ void search() {
    found = 1;                   // here
    if (best < (int)threadIdx.x) // here
        atomicMax(&best, threadIdx.x);
}

int main() {
    for (int n = 0; n < 5; n++) {
        int *lost;
        cudaMalloc(&lost, 64); // here
    }
    search<<<1, 64>>>();
    cudaDeviceSynchronize();
    cudaDeviceReset();
}
