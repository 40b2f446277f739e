// The first element has no neighbour on its left.
// says: out of bounds
__global__ void shift(float *out, const float *in) {
    const int i = threadIdx.x;
    out[i] = in[i - 1]; // here
}

int main() {
    float *out, *in;
    cudaMalloc(&out, 64 * sizeof(float));
    cudaMalloc(&in, 64 * sizeof(float));
    cudaMemset(in, 0, 64 * sizeof(float));
    shift<<<1, 64>>>(out, in);
    cudaDeviceSynchronize();
}
