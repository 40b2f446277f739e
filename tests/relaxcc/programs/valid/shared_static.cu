// The ways to declare shared memory whose size the compiler knows.
// flags: -std=c++17
#include <stdio.h>

enum { N = 64 };

struct Cell {
    int index;
    float value;
};

__shared__ int at_file_scope[N];

#define TILE(name) __shared__ int name[N]

// Each thread writes its own slot, and returns what the thread at the other end wrote.
template <class T>
__device__ int mirror(T *slots, int value) {
    slots[threadIdx.x] = value;
    __syncthreads();
    return slots[N - 1 - threadIdx.x];
}

__device__ void show(const char *form, int value) {
    if (blockIdx.x == 2 && threadIdx.x == 0)
        printf("%s %d\n", form, value);
}

// Every instance of a template has an array of its own.
template <class T, int COPY>
__device__ T *array_of() {
    __shared__ T slots[N];
    return slots;
}

__global__ void forms() {
    const int t = threadIdx.x, mine = 100 * blockIdx.x + t;
    static __shared__ double with_static[N];
    volatile __shared__ int volatile_first[N];
    __shared__ volatile unsigned short volatile_second[N];
    int __shared__ type_first[N];
    __shared__ __align__(16) float aligned[N];
    TILE(from_macro);
    show("static", mirror(with_static, mine));
    show("volatile", mirror(volatile_first, mine) + mirror(volatile_second, 1));
    show("type first", mirror(type_first, mine));
    show("aligned", mirror(aligned, mine) + (size_t)aligned % 16);
    show("macro", mirror(from_macro, mine));
    show("file scope", mirror(at_file_scope, mine));

    __shared__ int left[N], right[N], scalar, *pointer;
    left[t] = mine;
    right[t] = -t;
    if (t == N - 1) {
        scalar = 5;
        pointer = right;
    }
    __syncthreads();
    show("several names", left[scalar] + pointer[2]);

    __shared__ int square[8][8 + 1];
    square[t / 8][t % 8] = mine;
    __syncthreads();
    show("two dimensions", square[7][1]);
    show("size", sizeof square);

    __shared__ Cell cells[N];
    __shared__ struct {
        int low, high;
    } range;
    cells[t] = {mine, 0.5F * t};
    if (t == 1)
        range = {10, 20};
    __syncthreads();
    show("structs", cells[range.low].index + cells[range.high].value);

    array_of<int, 0>()[t] = mine;
    array_of<int, 1>()[t] = 1000;
    __syncthreads();
    show("templates", array_of<int, 0>()[9] + array_of<int, 1>()[9]);

    const auto in_lambda = [](int value) {
        __shared__ int slots[N];
        return mirror(slots, value);
    };
    show("lambda", in_lambda(mine));
}

int main() {
    forms<<<4, N>>>();
    return cudaDeviceSynchronize();
}

// prints:
// static 263
// volatile 264
// type first 263
// aligned 263
// macro 263
// file scope 263
// several names 203
// two dimensions 257
// size 288
// structs 220
// templates 1209
// lambda 263
