// The integer intrinsics, and those that see the bits of one type as another.
#include <cstdio>

__global__ void show(unsigned x, int zero) {
    printf("count %d %d\n", __popc(x), __popcll(~0ULL + zero));
    printf("first %d %d %d\n", __ffs(x), __ffs(zero), __ffsll(1LL << 40));
    printf("leading %d %d %d\n", __clz(x), __clz(zero), __clzll(x));
    printf("reversed %08x %016llx\n", __brev(x), __brevll(x));
    printf("nth %d %d %d\n", (int)__fns(x, 0, 2), (int)__fns(x, 31, -1), (int)__fns(x, 29, 1));
    printf("bytes %08x\n", __byte_perm(x, 0xaabbccdd, 0x7403));
    printf("funnel %08x %08x %08x\n", __funnelshift_l(x, 0xaabbccdd, 40),
           __funnelshift_r(x, 0xaabbccdd, 8), __funnelshift_rc(x, 0xaabbccdd, 40));
    printf("mul24 %d %u\n", __mul24(0xffffff + zero, 3), __umul24(0x1000002 + zero, 3));
    printf("high %d %u %llu\n", __mulhi(zero - 2, 3), __umulhi(x, 256), __umul64hi(1ULL << 63, 6));
    printf("means %d %d %u\n", __hadd(zero - 3, 0), __rhadd(3, 4), __uhadd(~0U, ~0U));
    printf("distance %u %u\n", __sad(zero - 3, 4, 10), __usad(3, 5, 0));
    printf("dots %d %u %d\n", __dp4a(0x01ff0203 + zero, 0x01020304, 100),
           __dp4a(0x01ff0203U, 0x01020304U, 0U), __dp2a_hi(0x0002ffff, 0x01020304, zero));
    printf("float %08x %.1f\n", __float_as_uint(1.0f), __int_as_float(0x40400000));
    printf("double %08x %d %.1f\n", __double2hiint(-2.0), __double2loint(-2.0),
           __hiloint2double(0x3ff80000, zero));
}

int main() {
    show<<<1, 1>>>(0x12345678, 0);
    return cudaDeviceSynchronize();
}

// prints:
// count 13 64
// first 4 0 41
// leading 3 32 35
// reversed 1e6a2c48 1e6a2c4800000000
// nth 4 28 -1
// bytes aadd7812
// funnel bbccdd12 dd123456 aabbccdd
// mul24 -3 6
// high -1 18 3
// means -2 4 4294967295
// distance 17 2
// dots 117 529 0
// float 3f800000 3.0
// double c0000000 0 1.5
