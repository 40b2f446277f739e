// The host's compiler allows an array whose size is a variable, but the device's does not.
// says: constant
// mend: row[n] -> row[8]
__global__ void copy(float *values, int n) {
    float row[n];
    row[0] = values[0];
    values[1] = row[0];
}

int main() {}
