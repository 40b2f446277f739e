// A kernel may declare 48 KB of shared memory, and this is one float more.
// mend: 12 * 1024 + 1 -> 12 * 1024
__global__ void stage(float *out) {
    __shared__ float tile[12 * 1024 + 1];
    tile[threadIdx.x] = out[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = tile[threadIdx.x ^ 1];
}

int main() {
    stage<<<1, 32>>>(NULL);
}
