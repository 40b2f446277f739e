// Every atomic, from 200 threads in four blocks. No result depends on the threads' order.
#include <stdio.h>

struct Totals {
    int add, sub, low, high, swapped, swapped_out, winner, winners, system;
    unsigned up, down, all, any, parity;
    float single, exchanged;
    unsigned long long wide, wide_high;
    long long wide_low;
    double precise, product;
};

// Any operation can be made atomic: try it, and try again if another thread got there first.
__device__ void atomic_multiply(double *address, double factor) {
    unsigned long long *bits = (unsigned long long *)address;
    unsigned long long seen = *bits, assumed;
    do {
        assumed = seen;
        const double product = __longlong_as_double(assumed) * factor;
        seen = atomicCAS(bits, assumed, __double_as_longlong(product));
    } while (seen != assumed);
}

__global__ void update(Totals *totals) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&totals->add, i);
    atomicSub(&totals->sub, 2);
    atomicMin(&totals->low, 50 - i);
    atomicMax(&totals->high, i - 50);
    atomicAdd(&totals->swapped_out, atomicExch(&totals->swapped, i));
    if (atomicCAS(&totals->winner, 0, i + 1) == 0)
        atomicAdd(&totals->winners, 1);
    atomicAdd_system(&totals->system, 1);

    atomicInc(&totals->up, 16);
    atomicDec(&totals->down, 16);
    atomicAnd(&totals->all, ~(1U << i % 8));
    atomicOr(&totals->any, 1U << i % 12);
    atomicXor(&totals->parity, i + 1);

    atomicAdd(&totals->single, 0.5F);
    atomicExch(&totals->exchanged, 2.5F);
    atomicAdd(&totals->wide, 1ULL << 32);
    atomicMax(&totals->wide_high, (unsigned long long)i << 32);
    atomicMin(&totals->wide_low, -(1LL << 32) * i);
    atomicAdd(&totals->precise, 0.25);
    if (i % 20 == 0)
        atomic_multiply(&totals->product, 2);
}

int main() {
    Totals host = {}, *totals;
    host.all = 0xffff;
    host.product = 1;
    cudaMalloc(&totals, sizeof host);
    cudaMemcpy(totals, &host, sizeof host, cudaMemcpyHostToDevice);
    update<<<4, 50>>>(totals);
    cudaMemcpy(&host, totals, sizeof host, cudaMemcpyDeviceToHost);

    printf("add %d, sub %d, min %d, max %d\n", host.add, host.sub, host.low, host.high);
    printf("exchanged %d, winners %d\n", host.swapped + host.swapped_out, host.winners);
    printf("system %d, inc %u, dec %u\n", host.system, host.up, host.down);
    printf("and %x, or %x, xor %u\n", host.all, host.any, host.parity);
    printf("float %g %g, double %g %g\n", host.single, host.exchanged, host.precise, host.product);
    printf("wide %llx %llx %lld\n", host.wide, host.wide_high, host.wide_low / (1LL << 32));
    return cudaFree(totals);
}

// prints:
// add 19900, sub -400, min -149, max 149
// exchanged 19900, winners 1
// system 200, inc 13, dec 4
// and ff00, or fff, xor 200
// float 100 2.5, double 50 1024
// wide c800000000 c700000000 -199
