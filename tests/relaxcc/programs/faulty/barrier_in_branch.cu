// Every thread writes to the tile, but only some of them reach the barrier.
// says: barrier
__global__ void reverse(int *out, int n) {
    __shared__ int tile[64];
    const int t = threadIdx.x;
    tile[t] = t;
    if (t < n) {
        __syncthreads(); // here
        out[t] = tile[n - 1 - t];
    }
}

int main() {
    int *out;
    cudaMalloc(&out, 40 * sizeof(int));
    reverse<<<1, 64>>>(out, 40);
    cudaDeviceSynchronize();
}
