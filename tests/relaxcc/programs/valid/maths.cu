// CUDA's additions to the C library: min and max, special functions, fast intrinsics, and
// arithmetic and conversions that name their rounding.
#include <algorithm>
#include <cstdio>
#include <math_constants.h>

using namespace std;

enum { TILE = 16 };

// This one is for the host, beside the norm(int, const double *) that CUDA has for the device.
double norm(const double *x, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += fabs(x[i]);
    return sum;
}

__global__ void extremes(size_t count) {
    printf("min %d %u %lu %d\n", min(TILE, 20), min(-1, 1u), min(count, sizeof(int)), max('a', 0));
    printf("max %.1f %.1f %lld\n", max(1.5f, 2.5), max(CUDART_NAN_F, 3.0f), llmax(-1, 1LL << 40));
}

__global__ void special(double half) {
    printf("roots %.4f %.4f %.4f\n", rsqrtf(16), rsqrt(half), rcbrtf(0.125f));
    printf("lengths %.4f %.4f\n", norm3df(2, 3, 6), rhypot(3.0, 4.0));
    printf("turns %g %g %.6f\n", sinpi(2 * half), cospi(half), sinpif(0.25f));
    printf("erf %.10f %.10f %.10f\n", erfinv(half), erfcinv(1e-20), erfcx(100 * half));
    printf("normal %.10f %.10f\n", normcdf(2 * half), normcdfinv(0.975));
}

__global__ void fast(float one) {
    float sine, cosine;
    __sincosf(one, &sine, &cosine);
    printf("fast %.3f %.3f %.3f %.3f\n", __expf(one), __powf(2 * one, 3), sine, cosine);
    printf("limits %g %g %d\n", __saturatef(2 * one), __fdividef(1e38f, 1e38f * one),
           (int)isnan(__powf(-2 * one, 2.5f)));
}

__global__ void rounding(float one, float tiny) {
    printf("add %.8f %.8f %.8f\n", __fadd_rn(one, tiny), __fadd_ru(one, tiny),
           __fsub_rz(one, tiny));
    printf("divide %.17f %.17f\n", __ddiv_rd(one, 3), __ddiv_ru(one, 3));
    const float x = one + 0x1p-12f;
    printf("fused %g, apart %g\n", __fmaf_rn(x, x, -one) - 0x1p-11f,
           __fadd_rn(__fmul_rn(x, x), -one) - 0x1p-11f);
    const float tie = -2.5f * one;
    printf("to int %d %d %d %d\n", __float2int_rn(tie), __float2int_rz(tie), __float2int_ru(tie),
           __float2int_rd(tie));
    printf("saturated %d %u %d\n", __float2int_rn(1e20f * one), __float2uint_rn(tie),
           __float2int_rn(sqrtf(-one)));
    printf("to float %.0f %.0f\n", __int2float_rd(16777217), __int2float_ru(16777217));
}

int main() {
    const double x[] = {3, -4};
    printf("host %d %.1f %.2f\n", max(2, 3), rsqrtf(4), norm(x, 2));
    extremes<<<1, 1>>>(10);
    cudaDeviceSynchronize();
    special<<<1, 1>>>(0.5);
    cudaDeviceSynchronize();
    fast<<<1, 1>>>(1);
    cudaDeviceSynchronize();
    rounding<<<1, 1>>>(1, 1e-10f);
    return cudaDeviceSynchronize();
}

// prints:
// host 3 0.5 7.00
// min 16 1 4 97
// max 2.5 3.0 1099511627776
// roots 0.2500 1.4142 2.0000
// lengths 7.0000 0.2000
// turns 0 0 0.707107
// erf 0.4769362762 6.6015806224 0.0112815363
// normal 0.8413447461 1.9599639845
// fast 2.718 8.000 0.841 0.540
// limits 1 0 1
// add 1.00000000 1.00000012 0.99999994
// divide 0.33333333333333331 0.33333333333333337
// fused 5.96046e-08, apart 0
// to int -2 -2 -2 -3
// saturated 2147483647 0 0
// to float 16777216 16777218
