// Shared memory cannot have an initialiser. A thread must write it, before a barrier.
// mend: total = 0; -> total;
__global__ void count() {
    __shared__ int total = 0;
    atomicAdd(&total, 1);
}

int main() {
    count<<<1, 32>>>();
}
