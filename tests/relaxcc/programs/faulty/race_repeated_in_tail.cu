// The unrolled tail is one mistake, and must not bury the other.
// reports: 2
// says: likewise
// says: put __syncthreads() between the two, where every thread
__device__ float total;

__global__ void add_up() {
    __shared__ volatile float sums[128];
    const int t = threadIdx.x;
    sums[t] = t;
    __syncthreads();
    if (t < 64)
        sums[t] += sums[t + 64]; // here
    if (t >= 32)
        return;
    sums[t] += sums[t + 32]; // here
    sums[t] += sums[t + 16];
    sums[t] += sums[t + 8];
    sums[t] += sums[t + 4];
    sums[t] += sums[t + 2];
    sums[t] += sums[t + 1]; // here
    if (t == 0)
        total = sums[0];
}

int main() {
    add_up<<<1, 128>>>();
    cudaDeviceSynchronize();
}
