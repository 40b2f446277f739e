// Older books use the shuffles that have no mask.
// says: _sync
__global__ void swap(int *values) {
    values[threadIdx.x] = __shfl_xor(values[threadIdx.x], 1);
}

int main() {}
