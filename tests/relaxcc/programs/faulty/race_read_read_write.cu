// Two streams read a value and one of them then writes it. That is ordered after its own stream's
// read, which is the later of the two, but not after the other's.
// says: race
// says: cudaStreamWaitEvent
__device__ int value, copies[2];

__global__ void read_elsewhere() {
    copies[0] = value; // here
}

__global__ void read_first() {
    copies[1] = value;
}

__global__ void then_write() {
    value = 1; // here
}

int main() {
    cudaStream_t first, second;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    read_elsewhere<<<1, 1, 0, first>>>();
    read_first<<<1, 1, 0, second>>>();
    then_write<<<1, 1, 0, second>>>();
    cudaDeviceSynchronize();
}
