// cudaMemcpy may return before the bytes have landed, and this stream does not wait for them.
// says: a copy writes it
__global__ void look(const int *value, int *seen) {
    *seen = *value; // here
}

int main() {
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    int *pair, seven = 7;
    cudaMalloc(&pair, 2 * sizeof(int));
    cudaMemcpy(pair, &seven, sizeof seven, cudaMemcpyHostToDevice); // here
    look<<<1, 1, 0, stream>>>(pair, pair + 1);
    cudaDeviceSynchronize();
}
