// A fence does not make a volatile store an atomic.
// says: race
__device__ volatile int best;

__global__ void keep_largest() {
    __threadfence();
    if ((int)blockIdx.x > best)
        best = blockIdx.x; // here
}

int main() {
    keep_largest<<<4, 1>>>();
    cudaDeviceSynchronize();
}
