// The loop lacks its second barrier, so one warp refills the tile while another still reads it.
// says: race
// says: __syncthreads()
__global__ void sum_tiles(int *out) {
    __shared__ int tile[64];
    const int t = threadIdx.x;
    int sum = 0;
    for (int round = 0; round < 2; round++) {
        tile[t] = 100 * round + t; // here
        __syncthreads();
        sum += tile[63 - t]; // here
    }
    out[t] = sum;
}

int main() {
    int *out;
    cudaMalloc(&out, 64 * sizeof(int));
    sum_tiles<<<1, 64>>>(out);
    cudaDeviceSynchronize();
}
