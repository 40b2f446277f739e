// The limit of 48 KB is on all of a kernel's arrays together.
// mend: double -> float
__global__ void stage(double *out) {
    __shared__ double first[64][64];
    __shared__ double second[64][64];
    first[threadIdx.y][threadIdx.x] = out[0];
    second[threadIdx.y][threadIdx.x] = out[1];
    __syncthreads();
    out[2] = first[threadIdx.x][threadIdx.y] + second[threadIdx.x][threadIdx.y];
}

int main() {}
