// CUB's sort of as many pairs as chapter 24's, by the leading 16 bits of their keys. Prints JSON.
#include <cub/device/device_radix_sort.cuh>

#include "common/cuda/helpers.cuh"

enum { COUNT = 1 << 28, THREADS = 256, FIRST_BIT = 16, END_BIT = 32 };

struct Job {
    unsigned *keys, *values, *sorted_keys, *sorted_values;
    void *scratch;
    size_t scratch_bytes;
};

static __global__ void fill(Job job) {
    const unsigned n = thread_x();
    const unsigned mixed = (n ^ n >> 16) * 0x2c1b3c6dU;
    job.keys[n] = (mixed ^ mixed >> 13) * 0x297a2d39U;
    job.values[n] = n;
}

static __global__ void count_faults(int *faults, Job job) {
    const int n = thread_x();
    const unsigned key = job.sorted_keys[n], before = job.sorted_keys[max(n - 1, 0)];
    if (key >> FIRST_BIT < before >> FIRST_BIT || key != job.keys[job.sorted_values[n]])
        atomicAdd(faults, 1);
}

// With no scratch, it only says how much it needs.
static void sort(const void *context) {
    Job *job = (Job *)context;
    CHECK(cub::DeviceRadixSort::SortPairs(job->scratch, job->scratch_bytes, job->keys,
                                          job->sorted_keys, job->values, job->sorted_values,
                                          (int)COUNT, FIRST_BIT, END_BIT));
}

int main(void) { // NOLINT(bugprone-exception-escape): CUB throws only if the device is lost
    device_open(0);
    const auto array = [] { return (unsigned *)device_allocate(COUNT * sizeof(unsigned)); };
    Job job = {array(), array(), array(), array()};
    fill<<<COUNT / THREADS, THREADS>>>(job);
    sort(&job);
    job.scratch = device_allocate(job.scratch_bytes);
    const double seconds = device_seconds_for(sort, &job);

    int faults = 0, *counter = (int *)device_zeros(1);
    count_faults<<<COUNT / THREADS, THREADS>>>(counter, job);
    copy_to_host(&faults, counter, sizeof faults);
    if (faults > 0)
        fail(EXIT_WRONG, "CUB's sort is out of order");
    printf("{\"seconds\": %g}\n", seconds);
    return EXIT_SOLVED;
}
