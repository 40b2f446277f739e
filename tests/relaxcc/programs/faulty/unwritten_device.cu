// The copy is given a count of elements, not of bytes, so it fills a quarter of the array.
// says: never written
__global__ void twice(int *values) {
    values[threadIdx.x] *= 2; // here
}

int main() {
    int *values, host[32] = {};
    cudaMalloc(&values, sizeof host);
    cudaMemcpy(values, host, 32, cudaMemcpyHostToDevice);
    twice<<<1, 32>>>(values);
    cudaDeviceSynchronize();
}
