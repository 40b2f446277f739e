// One stream reads what another writes, and no event orders them.
// says: race
// says: cudaStreamWaitEvent
__device__ int message, received;

__global__ void produce() {
    message = 42; // here
}

__global__ void consume() {
    received = message; // here
}

int main() {
    cudaStream_t first, second;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    produce<<<1, 1, 0, first>>>();
    consume<<<1, 1, 0, second>>>();
    cudaDeviceSynchronize();
}
