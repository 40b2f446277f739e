// A struct is passed by value, but its pointer leads to the host's stack.
// says: host memory
struct Span {
    float *values;
    int length;
};

__global__ void fill(Span span) {
    if (threadIdx.x < span.length)
        span.values[threadIdx.x] = 1; // here
}

int main() {
    float host[32] = {};
    fill<<<1, 32>>>(Span{host, 32});
    cudaDeviceSynchronize();
}
