// atomicExch takes floats, but not doubles.
// says: atomicExch
// mend: double -> float
__global__ void replace(double *value) {
    atomicExch(value, 1.0F);
}

int main() {}
