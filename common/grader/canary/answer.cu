// Goes through shared memory and a barrier, so that the backend's fibers are tried too.
#include "task.h"

enum { THREADS = 64 };

__global__ void twice(real *out, const real *in, int nx) {
    __shared__ real values[THREADS];
    const int i = thread_x();
    values[threadIdx.x] = i < nx ? in[i] : 0;
    __syncthreads();
    if (i < nx)
        out[i] = 2 * values[threadIdx.x];
}

void double_all(real *out, const real *in, int nx) {
    twice<<<divide_up(nx, THREADS), THREADS>>>(out, in, nx);
}
