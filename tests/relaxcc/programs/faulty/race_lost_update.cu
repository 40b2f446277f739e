// Every block adds to one total, without an atomic.
// says: race
// says: atomicAdd
__global__ void count_blocks(int *total) {
    if (threadIdx.x == 0)
        *total += 1; // here
}

int main() {
    int *total;
    cudaMalloc(&total, sizeof(int));
    cudaMemset(total, 0, sizeof(int));
    count_blocks<<<8, 32>>>(total);
    cudaDeviceSynchronize();
}
