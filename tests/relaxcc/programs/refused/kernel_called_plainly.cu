// A kernel cannot be called without a grid.
// says: fill
// mend: fill(NULL) -> fill<<<1, 1>>>(NULL)
__global__ void fill(int *value) {
    *value = 1;
}

int main() {
    fill(NULL);
}
