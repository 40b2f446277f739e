// Each thread reads what the thread 32 places before it wrote, with no barrier between.
// says: race
// says: __syncthreads()
__global__ void shift(float *out) {
    __shared__ float tile[128];
    const int t = threadIdx.x;
    tile[t] = t;                        // here
    out[t] = t < 32 ? 0 : tile[t - 32]; // here
}

int main() {
    float *out;
    cudaMalloc(&out, 128 * sizeof(float));
    shift<<<1, 128>>>(out);
    cudaDeviceSynchronize();
}
