// The short vectors have a GPU's sizes and alignments. dim3 converts, and complex numbers work.
#include <cstdio>
#include <cuComplex.h>

#define SHOW(T) printf(#T " %zu %zu\n", sizeof(T), alignof(T))

__global__ void reverse(float4 *vector) {
    const float4 v = *vector;
    *vector = make_float4(v.w, v.z, v.y, v.x);
}

int main() {
    SHOW(char3);
    SHOW(uchar4);
    SHOW(short4);
    SHOW(int2);
    SHOW(float3);
    SHOW(float4);
    SHOW(double2);
    SHOW(double3);
    SHOW(double4_16a);
    SHOW(longlong4_32a);

    constexpr dim3 block(8, 4);
    const uint3 plain = block;
    const dim3 grid = make_uint3(5, 6, 7);
    printf("dim3 %u %u %u, %u\n", plain.x, plain.y, plain.z, grid.z);

    float4 v = {1, 2, 3, 4}, *on_device;
    cudaMalloc(&on_device, sizeof v);
    cudaMemcpy(on_device, &v, sizeof v, cudaMemcpyHostToDevice);
    reverse<<<1, 1>>>(on_device);
    cudaMemcpy(&v, on_device, sizeof v, cudaMemcpyDeviceToHost);
    printf("reversed %g %g %g %g\n", v.x, v.y, v.z, v.w);

    const cuDoubleComplex a = make_cuDoubleComplex(1, 2), b = make_cuDoubleComplex(3, 4);
    const cuDoubleComplex product = cuCmul(a, b), quotient = cuCdiv(a, b);
    printf("complex %g%+gi %g%+gi %g\n", cuCreal(product), cuCimag(product), quotient.x, quotient.y,
           cuCabsf(cuComplexDoubleToFloat(b)));
    return cudaFree(on_device);
}

// prints:
// char3 3 1
// uchar4 4 4
// short4 8 8
// int2 8 8
// float3 12 4
// float4 16 16
// double2 16 16
// double3 24 8
// double4_16a 32 16
// longlong4_32a 32 32
// dim3 8 4 1, 7
// reversed 4 3 2 1
// complex -5+10i 0.44+0.08i 5
