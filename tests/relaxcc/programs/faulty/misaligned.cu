// A double is stored at an address that is not a multiple of eight.
// says: misaligned
__global__ void store(char *bytes, int offset) {
    *(double *)(bytes + offset) = 1; // here
}

int main() {
    char *bytes;
    cudaMalloc(&bytes, 16);
    store<<<1, 1>>>(bytes, 4);
    cudaDeviceSynchronize();
}
