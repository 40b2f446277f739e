// How fast the device can calculate, when memory is no object.
#include "common/cuda/check.cuh"
#include "common/cuda/instructions.cuh"
#include "common/cuda/launch.cuh"
#include "common/cuda/memory.cuh"

extern "C" {
#include "common/harness/device/backend.h"
#include "common/harness/device/device.h"
}

// Each step waits for the last of its chain, so a thread keeps several chains going.
enum { THREADS = 256, CHAINS = 8, UNROLLED = 16 };

template <typename T>
static __global__ void __launch_bounds__(THREADS) multiply_and_add(double *results, int links) {
    const T factor = (T)1 / links;
    T chains[CHAINS];
    for (int c = 0; c < CHAINS; c++)
        chains[c] = threadIdx.x + c;
    for (int link = 0; link < links; link += UNROLLED)
        for (int step = 0; step < UNROLLED * CHAINS; step++)
            chains[step % CHAINS] = chains[step % CHAINS] * factor + factor;
    for (int c = 0; c < CHAINS; c++)
        results[thread_x()] += chains[c];
}

static __global__ void __launch_bounds__(THREADS) multiply_patches(double *results, int links) {
    __shared__ double factors[THREADS];
    factors[threadIdx.x] = 1.0 / (1 + threadIdx.x);
    __syncthreads();
    double chains[CHAINS][PATCH_SHARE] = {};
    for (int link = 0; link < links; link++)
        for (int c = 0; c < CHAINS; c++)
            add_patch_product(chains[c], threadIdx.x % WARP, factors, PATCH_ROWS, &factors[c],
                              PATCH_ROWS);
    for (int c = 0; c < CHAINS * PATCH_SHARE; c++)
        results[thread_x()] += chains[c / PATCH_SHARE][c % PATCH_SHARE];
}

typedef struct {
    void (*kernel)(double *results, int links);
    double *results;
    int blocks, links;
} Exercise;

static void queue_exercise(const void *context) {
    const Exercise *exercise = (const Exercise *)context;
    exercise->kernel<<<exercise->blocks, THREADS>>>(exercise->results, exercise->links);
}

double device_arithmetic_rate(Arithmetic kind) {
    Exercise exercise = {kind == IN_FLOAT    ? multiply_and_add<float>
                         : kind == IN_DOUBLE ? multiply_and_add<double>
                                             : multiply_patches};
    exercise.blocks = resident_blocks((const void *)exercise.kernel, THREADS);
    exercise.links = backend_is_gpu ? 8192 : UNROLLED;
    const size_t threads = (size_t)exercise.blocks * THREADS;
    exercise.results = (double *)device_allocate(threads * sizeof(double));
    CHECK(cudaMemset(exercise.results, 0, threads * sizeof(double)));
    const double seconds = device_seconds_for(queue_exercise, &exercise);
    device_free(exercise.results);
    const int in_a_step = kind == ON_TENSOR_CORES ? PATCH_SHARE * PATCH_K : 1;
    return (double)threads * CHAINS * exercise.links * in_a_step / seconds;
}
