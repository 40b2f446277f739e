// A function is the host's unless it is marked __device__.
// says: square
// mend: int square -> __device__ int square
int square(int x) {
    return x * x;
}

__global__ void apply(int *value) {
    *value = square(*value);
}

int main() {
    apply<<<1, 1>>>(NULL);
}
