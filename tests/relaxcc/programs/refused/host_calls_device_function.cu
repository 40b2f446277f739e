// A __device__ function is not compiled for the host.
// says: square
// mend: __device__ -> __host__ __device__
__device__ int square(int x) {
    return x * x;
}

int main() {
    return square(0);
}
