// The device has no exceptions.
// mend: throw 1 -> __trap()
__global__ void insist(int *value) {
    if (*value < 0)
        throw 1;
}

int main() {}
