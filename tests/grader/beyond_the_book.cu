// An answer to the canary by way of CUDA that no chapter uses. Any wrong step spoils its result.
#include "task.h"

__constant__ real factor;

__global__ void twice(real *out, const real *in, int nx) {
    __shared__ unsigned counts[3];
    const int i = thread_x(), lane = threadIdx.x;
    if (lane < 3)
        counts[lane] = lane == 1 ? 99 : 0;
    __syncwarp();
    atomicInc(&counts[0], 9); // wraps after 9, and so ends at 32 % 10
    atomicMin(&counts[1], (unsigned)lane + 5);
    const bool first = atomicCAS(&counts[2], 0U, 7U) == 0;
    __threadfence();
    __syncwarp();
    const unsigned firsts = __ballot_sync(0xffffffffU, first),
                   odd = __ballot_sync(0xffffffffU, lane % 2);
    const unsigned last = __shfl_sync(0xffffffffU, lane == 3 ? atomicExch(&counts[2], 0U) : 0, 3);
    const bool right = counts[0] == 2 && counts[1] == 5 && last == 7 && odd == 0xaaaaaaaaU &&
                       firsts && !(firsts & (firsts - 1));
    if (i < nx)
        out[i] = right ? factor * __longlong_as_double(__double_as_longlong(in[i])) : 0;
}

void double_all(real *out, const real *in, int nx) {
    const real two = 2;
    CHECK(cudaMemcpyToSymbol(factor, &two, sizeof two));
    twice<<<divide_up(nx, WARP), WARP>>>(out, in, nx);
}
