// The lanes of a warp need not run in step, and volatile does not make them.
// says: race
// says: __syncwarp()
__global__ void swap_neighbours(int *out) {
    __shared__ volatile int slots[32];
    const int lane = threadIdx.x;
    slots[lane] = -1;
    __syncwarp();
    slots[lane] = lane;          // here
    out[lane] = slots[lane ^ 1]; // here
}

int main() {
    int *out;
    cudaMalloc(&out, 32 * sizeof(int));
    swap_neighbours<<<1, 32>>>(out);
    cudaDeviceSynchronize();
}
