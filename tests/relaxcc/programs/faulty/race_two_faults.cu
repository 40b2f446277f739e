// Two separate races, each met in many threads and launches, make two reports.
// reports: 2
// says: race
__device__ int last_thread, last_block;

__global__ void sign() {
    last_thread = threadIdx.x; // here
    last_block = blockIdx.x;   // here
}

int main() {
    for (int i = 0; i < 3; i++)
        sign<<<4, 64>>>();
    cudaDeviceSynchronize();
}
