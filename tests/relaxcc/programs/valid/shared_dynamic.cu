// Shared memory whose size the launch gives. Every extern array begins at the same address.
#include <stdio.h>

extern __shared__ int at_file_scope[];

__global__ void reverse() {
    const int t = threadIdx.x;
    at_file_scope[t] = t;
    __syncthreads();
    if (t == 0)
        printf("last of %d: %d\n", blockDim.x, at_file_scope[blockDim.x - 1]);
}

// One allocation is cut into two arrays, and a static array lies apart from both.
__global__ void carve(int n) {
    extern __shared__ double halves[];
    __shared__ int fixed[32];
    int *squares = (int *)&halves[n];
    const int t = threadIdx.x;
    halves[t] = t / 2.0;
    squares[t] = t * t;
    fixed[t] = -t;
    __syncthreads();
    if (t == 0) {
        printf("%g %d %d\n", halves[n - 1], squares[n - 1], fixed[n - 1]);
        printf("same address: %d\n", (void *)halves == (void *)at_file_scope);
    }
}

// An extern array cannot have two types, so a template declares bytes and casts them.
template <class T>
struct SharedMemory {
    __device__ operator T *() {
        extern __shared__ __align__(8) unsigned char bytes[];
        return reinterpret_cast<T *>(bytes);
    }
};

template <class T>
__global__ void sum(T each) {
    T *partial = SharedMemory<T>();
    const int t = threadIdx.x;
    partial[t] = each;
    for (int half = blockDim.x / 2; half > 0; half /= 2) {
        __syncthreads();
        if (t < half)
            partial[t] += partial[t + half];
    }
    if (t == 0)
        printf("sum %g\n", (double)partial[0]);
}

int main() {
    reverse<<<1, 5, 5 * sizeof(int)>>>();
    reverse<<<1, 1024, 1024 * sizeof(int)>>>();
    carve<<<1, 20, 20 * (sizeof(double) + sizeof(int))>>>(20);
    sum<<<1, 128, 128 * sizeof(int)>>>(3);
    sum<<<1, 256, 256 * sizeof(double)>>>(0.25);
    return cudaDeviceSynchronize();
}

// prints:
// last of 5: 4
// last of 1024: 1023
// 9.5 361 -19
// same address: 1
// sum 384
// sum 64
