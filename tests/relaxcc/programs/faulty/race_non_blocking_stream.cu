// A copy in the default stream does not wait for a non-blocking stream.
// says: race
__global__ void produce(int *value) {
    *value = 42; // here
}

int main() {
    int *value, host;
    cudaMalloc(&value, sizeof host);
    cudaMemset(value, 0, sizeof host);
    cudaDeviceSynchronize();
    cudaStream_t apart;
    cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
    produce<<<1, 1, 0, apart>>>(value);
    cudaMemcpy(&host, value, sizeof host, cudaMemcpyDeviceToHost); // here
    cudaDeviceSynchronize();
}
