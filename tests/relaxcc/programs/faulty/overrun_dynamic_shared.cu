// The launch gives the size of shared memory in elements, where it needs bytes.
// says: out of bounds
__global__ void stage(int *out) {
    extern __shared__ int tile[];
    tile[threadIdx.x] = 1; // here
    __syncthreads();
    out[threadIdx.x] = tile[0];
}

int main() {
    int *out;
    cudaMalloc(&out, 32 * sizeof(int));
    stage<<<1, 32, 32>>>(out);
    cudaDeviceSynchronize();
}
