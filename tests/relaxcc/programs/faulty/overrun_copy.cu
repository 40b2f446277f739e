// The array was allocated for floats, and doubles are copied into it.
// says: out of bounds
int main() {
    double *values, host[10] = {};
    cudaMalloc(&values, 10 * sizeof(float));
    cudaMemcpy(values, host, sizeof host, cudaMemcpyHostToDevice); // here
}
