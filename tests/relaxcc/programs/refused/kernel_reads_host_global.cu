// A global variable is the host's unless it is marked __device__.
// says: factor
// mend: int factor -> __device__ int factor
int factor = 2;

__global__ void scale(int *value) {
    *value *= factor;
}

int main() {
    scale<<<1, 1>>>(NULL);
}
