// Six threads read a table of five weights.
// says: out of bounds
__constant__ float weights[5] = {1, 4, 6, 4, 1};

__global__ void look_up(float *out) {
    out[threadIdx.x] = weights[threadIdx.x]; // here
}

int main() {
    float *out;
    cudaMalloc(&out, 6 * sizeof(float));
    look_up<<<1, 6>>>(out);
    cudaDeviceSynchronize();
}
