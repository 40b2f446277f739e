// A shuffle moves one number, so a struct must be sent member by member.
// says: __shfl_xor_sync
// mend: pairs[threadIdx.x] -> pairs[threadIdx.x].value
struct Pair {
    double value;
    long index;
};

__global__ void exchange(Pair *pairs) {
    pairs[threadIdx.x] = __shfl_xor_sync(0xffffffff, pairs[threadIdx.x], 1);
}

int main() {}
