// cudaMalloc does not clear memory, so the total starts at whatever was there.
// says: never written
__global__ void count_threads(int *total) {
    atomicAdd(total, 1); // here
}

int main() {
    int *total;
    cudaMalloc(&total, sizeof(int));
    count_threads<<<2, 32>>>(total);
    cudaDeviceSynchronize();
}
