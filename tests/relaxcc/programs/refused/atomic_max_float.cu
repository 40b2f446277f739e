// There is no atomicMax for floats.
// says: atomicMax
// mend: float -> int
__global__ void raise_to_one(float *value) {
    atomicMax(value, 1);
}

int main() {}
