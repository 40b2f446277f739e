// The compiler must know the size of a __shared__ array, unless the array is extern.
// mend: __shared__ int tile[n] -> extern __shared__ int tile[]
__global__ void stage(int *out, int n) {
    __shared__ int tile[n];
    tile[threadIdx.x] = 1;
    __syncthreads();
    out[threadIdx.x] = tile[0];
}

int main() {
    stage<<<1, 32, 32 * sizeof(int)>>>(NULL, 32);
}
