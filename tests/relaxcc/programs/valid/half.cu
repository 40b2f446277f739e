// Half precision and bfloat16: rounding, arithmetic, pairs, shuffles and atomics.
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

__device__ unsigned bits(half x) {
    return __half_as_ushort(x);
}

__global__ void convert(float one) {
    printf("ties %g %g\n", (float)half(2049 * one), (float)half(2051 * one));
    printf("tenth %04x %04x\n", bits(__float2half_rd(0.1f * one)),
           bits(__float2half_ru(0.1f * one)));
    printf("large %04x %04x %04x\n", bits(65519 * one), bits(65520 * one),
           bits(__float2half_rz(1e9f * one)));
    printf("small %04x %04x\n", bits(0x1p-24f * one), bits(-0x1p-25f * one));
    printf("integers %d %d\n", __half2int_rn(half(2.5f * one)), (int)half(-3.75f * one));
    printf("bfloat16 %g %g\n", __bfloat162float(__float2bfloat16(3.14159f * one)),
           (float)(nv_bfloat16(256 * one) + nv_bfloat16(one)));
}

__global__ void calculate(half one) {
    const half x = one + half(0x1p-10f), square = x * x;
    printf("square %04x, lost %g\n", bits(square), (float)__hfma(x, x, -square));
    printf("maths %.2f %.2f\n", (float)hsqrt(one + one), (float)hexp(one));
    printf("compare %d %d %d\n", one < x, __hne(one, CUDART_NAN_FP16),
           __hneu(one, CUDART_NAN_FP16));

    half2 pair = __floats2half2_rn(2, 3);
    pair = __hfma2(pair, __lowhigh2highlow(pair), pair);
    pair /= __half2half2(one + one);
    printf("pair %g %g\n", __low2float(pair), __high2float(pair));
}

__global__ void sum(half *total, half2 *totals) {
    half value = threadIdx.x;
    atomicAdd(totals, make_half2(value, 1));
    for (int distance = 16; distance > 0; distance /= 2)
        value += __shfl_down_sync(0xffffffff, value, distance);
    if (threadIdx.x == 0)
        atomicAdd(total, value);
}

int main() {
    convert<<<1, 1>>>(1);
    cudaDeviceSynchronize();
    calculate<<<1, 1>>>(1);
    cudaDeviceSynchronize();

    half2 totals[2], *on_device;
    cudaMalloc(&on_device, sizeof totals);
    cudaMemset(on_device, 0, sizeof totals);
    sum<<<2, 32>>>(&on_device[0].y, &on_device[1]);
    cudaMemcpy(totals, on_device, sizeof totals, cudaMemcpyDeviceToHost);
    printf("sums %g %g %g\n", (float)totals[0].y, (float)totals[1].x, (float)totals[1].y);
    return cudaFree(on_device);
}

// prints:
// ties 2048 2052
// tenth 2e66 2e67
// large 7bff 7c00 7bff
// small 0001 8000
// integers 2 -3
// bfloat16 3.14062 256
// square 3c02, lost 9.53674e-07
// maths 1.41 2.72
// compare 1 0 1
// pair 4 4.5
// sums 992 992 64
