// Correct code that a careless checker would report.
#include <stdio.h>

__global__ void store_same_value(int *found) {
    __shared__ int seen;
    seen = 1;
    __syncthreads();
    if (threadIdx.x % 3 == 0)
        *found = seen;
}

// Four threads share each word, and two blocks share the word at bytes 4 to 7.
__global__ void store_neighbouring_bytes(char *letters) {
    __shared__ char staged[5];
    const int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    staged[t] = 'a' + i;
    __syncthreads();
    letters[i] = staged[blockDim.x - 1 - t];
}

// A barrier does not wait for threads that have returned.
__global__ void return_before_barrier(int *out, int n) {
    __shared__ int tile[128];
    const int t = threadIdx.x;
    if (t >= n)
        return;
    tile[t] = t;
    __syncthreads();
    out[t] = tile[n - 1 - t];
}

// A barrier orders device memory too, and may be in a branch that the whole block takes.
__global__ void pass_through_device_memory(int *out) {
    const int t = threadIdx.x;
    if (blockIdx.x == 1) {
        out[t] = 2 * t;
        __syncthreads();
        const int next = out[(t + 1) % blockDim.x];
        __syncthreads();
        out[t] = next;
    }
}

int main() {
    int *numbers, host[128];
    cudaMalloc(&numbers, sizeof host);
    store_same_value<<<4, 64>>>(numbers);
    // Copying what was never written is harmless, so long as nobody uses it.
    cudaMemcpy(host, numbers, sizeof host, cudaMemcpyDeviceToHost);
    printf("found %d\n", host[0]);

    char *letters, text[11] = {};
    cudaMalloc(&letters, 10);
    store_neighbouring_bytes<<<2, 5>>>(letters);
    cudaMemcpy(text, letters, 10, cudaMemcpyDeviceToHost);
    puts(text);

    return_before_barrier<<<1, 128>>>(numbers, 45);
    cudaMemcpy(host, numbers, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d %d\n", host[0], host[44]);

    pass_through_device_memory<<<2, 64>>>(numbers);
    cudaMemcpy(host, numbers, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d %d\n", host[31], host[63]);
    cudaFree(letters);
    return cudaFree(numbers);
}

// prints:
// found 1
// edcbajihgf
// 44 0
// 64 0
