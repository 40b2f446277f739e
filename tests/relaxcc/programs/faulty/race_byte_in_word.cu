// One block writes a byte of the word that another reads.
// says: race
__device__ int word, copy;

__global__ void overlap() {
    if (blockIdx.x == 0)
        ((char *)&word)[2] = 1; // here
    else
        copy = word; // here
}

int main() {
    overlap<<<2, 1>>>();
    cudaDeviceSynchronize();
}
