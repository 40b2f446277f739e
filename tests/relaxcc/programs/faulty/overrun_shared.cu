// The tile has no room for its halo, and the store would land in a neighbouring array.
// says: out of bounds
__global__ void stage(int *out) {
    __shared__ int before[32], tile[32], after[32];
    const int t = threadIdx.x;
    before[t] = after[t] = 0;
    __syncthreads();
    tile[t + 1] = t; // here
    __syncthreads();
    out[t] = before[t] + tile[1] + after[t];
}

int main() {
    int *out;
    cudaMalloc(&out, 32 * sizeof(int));
    stage<<<1, 32>>>(out);
    cudaDeviceSynchronize();
}
