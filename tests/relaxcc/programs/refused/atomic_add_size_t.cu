// size_t is unsigned long, which is not the unsigned long long that atomicAdd takes.
// says: atomicAdd
// mend: size_t -> unsigned long long
__global__ void count(size_t *total) {
    atomicAdd(total, 1);
}

int main() {}
