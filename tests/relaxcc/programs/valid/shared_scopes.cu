// A __shared__ variable is one for the block wherever it is named, and its name can be hidden.
#include <stdio.h>

namespace space {
__shared__ int tile[4], flag;
}
static __shared__ int value;
extern __shared__ __align__(16) float dynamic[][2];

struct Holder {
    int value;
    __device__ int get() const {
        return value;
    }
};

__device__ int parameter_hides(int value) {
    return value;
}

__device__ int local_hides() {
    int value = 3;
    return value + ::space::tile[1];
}

__global__ void run() {
    __shared__ int slots[4];
    extern __shared__ int words[];
    extern __shared__ int words[];
    const int t = threadIdx.x;
    const auto by_copy = [=](int n) { slots[t] = space::tile[t] = n; };
    by_copy(10 * t);
    if (t == 0) {
        value = 7;
        space::flag = 1;
        dynamic[1][0] = 0;
    }
    __syncthreads();
    if (t == 3) {
        printf("%d %d %d\n", slots[2], value + space::flag, ((int *)&words)[2]);
        printf("%d %d %d\n", parameter_hides(1), Holder{2}.get(), local_hides());
    }
}

// A jump may pass a declaration, and a declaration may define a type.
__global__ void jump(int where) {
    switch (where) {
    case 0:
        __shared__ struct Cell {
            int value;
        } cell;
        break;
    case 1:
        cell = Cell{4};
        printf("%d\n", cell.value);
    }
}

int main() {
    run<<<1, 4, 4 * sizeof(float)>>>();
    jump<<<1, 1>>>(1);
    return cudaDeviceSynchronize();
}

// prints:
// 20 8 0
// 1 2 13
// 4
