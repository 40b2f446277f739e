// A histogram in shared memory, counted without atomics.
// says: race
// says: atomicAdd
__global__ void count_remainders(int *out) {
    __shared__ int bins[4];
    const int t = threadIdx.x;
    if (t < 4)
        bins[t] = 0;
    __syncthreads();
    bins[t % 4]++; // here
    __syncthreads();
    if (t < 4)
        out[t] = bins[t];
}

int main() {
    int *out;
    cudaMalloc(&out, 4 * sizeof(int));
    count_remainders<<<1, 64>>>(out);
    cudaDeviceSynchronize();
}
