// The guard has <= where it needs <.
// says: out of bounds
__global__ void fill(float *values, int n) {
    if (threadIdx.x <= n)
        values[threadIdx.x] = 1; // here
}

int main() {
    float *values;
    cudaMalloc(&values, 25 * sizeof(float));
    fill<<<1, 32>>>(values, 25);
    cudaDeviceSynchronize();
}
