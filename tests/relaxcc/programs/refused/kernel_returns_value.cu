// A kernel has nobody to return a value to.
// mend: __global__ -> __device__
__global__ int answer() {
    return 42;
}

int main() {}
