// The halves of a block wait at different barriers, so each half skips the other's.
// says: barrier
__global__ void split(int *out) {
    __shared__ int tile[64];
    const int t = threadIdx.x;
    if (t < 32) {
        tile[t] = 1;
        __syncthreads(); // here
    } else {
        tile[t] = 2;
        __syncthreads(); // here
    }
    out[t] = tile[t];
}

int main() {
    int *out;
    cudaMalloc(&out, 64 * sizeof(int));
    split<<<1, 64>>>(out);
    cudaDeviceSynchronize();
}
