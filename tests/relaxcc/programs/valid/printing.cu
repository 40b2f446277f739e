// What a kernel prints is kept in a buffer, which is emptied when the host waits.
#include <assert.h>
#include <cstdio>

__global__ void formats(const char *word) {
    assert(word != NULL);
    printf("%d %u %ld %llu %#x %c %%\n", -1, 2U, -3L, 1ULL << 40, 255, 'z');
    printf("[%5d] [%-5d] [%05.1f] %e %g\n", 42, 42, 2.5F, 1234.5, 1e-7);
    std::printf("%s and %s\n", "a literal", word);
}

__global__ void take_turns() {
    for (int turn = blockDim.x - 1; turn >= 0; turn -= 32) {
        if (threadIdx.x == turn)
            printf("thread %d\n", turn);
        __syncthreads();
    }
}

__global__ void greet() {
    printf("hello\n");
}

int main() {
    char *word, letter;
    cudaMalloc(&word, 8);
    cudaMemcpy(word, "a copy", 7, cudaMemcpyHostToDevice);
    formats<<<1, 1>>>(word);
    printf("launched\n");
    cudaDeviceSynchronize();
    printf("waited\n");

    take_turns<<<1, 96>>>();
    cudaMemcpy(&letter, word, 1, cudaMemcpyDeviceToHost);
    printf("a copy waits too\n");

    greet<<<2, 2>>>();
    return cudaDeviceSynchronize();
}

// prints:
// launched
// -1 2 -3 1099511627776 0xff z %
// [   42] [42   ] [002.5] 1.234500e+03 1e-07
// a literal and a copy
// waited
// thread 95
// thread 63
// thread 31
// a copy waits too
// hello
// hello
// hello
// hello
