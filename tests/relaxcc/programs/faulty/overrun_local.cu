// A thread's own array is too short for the loop that fills it.
// says: out of bounds
__global__ void tabulate(int *out, int n) {
    int squares[4];
    for (int i = 0; i < n; i++)
        squares[i] = i * i; // here
    *out = squares[n / 2];
}

int main() {
    int *out;
    cudaMalloc(&out, sizeof(int));
    tabulate<<<1, 1>>>(out, 5);
    cudaDeviceSynchronize();
}
