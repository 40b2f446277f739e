// The atomics take int and long long, but not long, though it is as wide as one of them.
// says: atomicMin
// mend: long -> long long
__global__ void lower(long *value) {
    atomicMin(value, 1);
}

int main() {}
