// The second block fills only part of its tile. fmaxf would hide even a NaN in the rest.
// says: never written
__global__ void find_largest(float *out, int n) {
    __shared__ float tile[32];
    const int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    if (i < n)
        tile[t] = i;
    __syncthreads();
    if (t == 0) {
        float largest = 0;
        for (int k = 0; k < 32; k++)
            largest = fmaxf(largest, tile[k]); // here
        out[blockIdx.x] = largest;
    }
}

int main() {
    float *out;
    cudaMalloc(&out, 2 * sizeof(float));
    find_largest<<<2, 32>>>(out, 50);
    cudaDeviceSynchronize();
}
