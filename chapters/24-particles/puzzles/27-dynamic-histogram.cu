// Puzzle 27: a histogram of any size
//
// Particle i is in the bin bin_of[i] and has the mass mass[i]. This kernel finds how many particles
// each bin has, and their total mass. Both results start at 0. It is right, but it makes two atomic
// additions to global memory for every particle.
//
// Privatise both histograms, as in puzzle 15. This time the count of bins is known only when the
// program runs, and it may be more than a block has threads. So use dynamic shared memory. The
// kernel declares one array with no size, and the launch gives each block that many bytes:
//
//     kernel<<<blocks, threads, bytes>>>(...);
//
// Every `extern __shared__` array of a kernel starts at the same address. To have two arrays, you
// must divide one between them.
//
// The trace, which counts the whole program's use of memory, must show:
// - at most 40 atomic requests to global memory
//
// Run it with `make puzzle27`. There is a hint at the end of this file.
#include <stdio.h>

enum { N = 4000, THREADS = 64, BLOCKS = 2 };

__global__ void weigh(int *counts, float *totals, int bins, const int *bin_of, const float *mass) {
    extern __shared__ int space[];
    const int t = threadIdx.x, first = blockIdx.x * THREADS + t;
    for (int i = first; i < N; i += BLOCKS * THREADS) {
        atomicAdd(&counts[bin_of[i]], 1);
        atomicAdd(&totals[bin_of[i]], mass[i]);
    }
}

void launch(int *counts, float *totals, int bins, const int *bin_of, const float *mass) {
    const size_t bytes = 0;
    weigh<<<BLOCKS, THREADS, bytes>>>(counts, totals, bins, bin_of, mass);
}

// ------------------------------------------------------------------------------------------------
// The rest of this file tests your answer. You need not read it or change it.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ARRAYS = 8, SHOWN_ROWS = 8, SHOWN_COLUMNS = 5, SHOWN_WIDTH = 8 };
static void *allocations[MOST_ARRAYS];
static int allocation_count;

void require_success(cudaError_t error) {
    if (error != cudaSuccess) {
        printf("CUDA says: %s\n", cudaGetErrorString(error));
        exit(1);
    }
}

// Managed memory, which both the host and the device can use. It starts as zeros.
void *new_managed(size_t bytes) {
    void **array = &allocations[allocation_count++];
    require_success(cudaMallocManaged(array, bytes));
    return memset(*array, 0, bytes);
}

// Every value starts as NaN, "not a number", so that we can see where nothing was stored.
float *new_output(int count) {
    float *array = (float *)new_managed(count * sizeof(float));
    for (int i = 0; i < count; i++)
        array[i] = NAN;
    return array;
}

// Random digits, which are the same on every run. The first few are printed.
float *new_input(const char *name, int count) {
    static unsigned state = 1;
    float *array = (float *)new_managed(count * sizeof(float));
    printf("%s =", name);
    for (int i = 0; i < count; i++) {
        state = state * 1664525 + 1013904223;
        array[i] = (float)((state >> 16) % 10);
        if (i < 2 * SHOWN_ROWS)
            printf(" %g", array[i]);
    }
    printf("%s\n", count > 2 * SHOWN_ROWS ? " ..." : "");
    return array;
}

bool is_right(float expected, float got) {
    return fabsf(got - expected) <= 1e-5f * fabsf(expected);
}

// Where to start showing `shown` of `count` values, so that the one at `at` is among them.
int first_shown(int at, int shown, int count) {
    const int first = at < 2 ? 0 : at - 2;
    return first + shown > count ? count - shown : first;
}

// Prints the part of both arrays that lies round index `at`.
void show(const float *expected, const float *got, int rows, int columns, int at) {
    const int height = rows < SHOWN_ROWS ? rows : SHOWN_ROWS;
    const int width = columns < SHOWN_COLUMNS ? columns : SHOWN_COLUMNS;
    const int top = first_shown(at / columns, height, rows);
    const int left = first_shown(at % columns, width, columns);
    if (columns > 1)
        printf("\ncolumns %d to %d of %d", left, left + width - 1, columns);
    printf("\n%5s | %*s | %*s\n", columns > 1 ? "row" : "index", width * SHOWN_WIDTH, "expected",
           width * SHOWN_WIDTH, "got");
    for (int row = top; row < top + height; row++) {
        const int start = row * columns + left;
        bool all_right = true;
        printf("%5d | ", row);
        for (int i = start; i < start + width; i++)
            printf("%*g", SHOWN_WIDTH, expected[i]);
        printf(" | ");
        for (int i = start; i < start + width; i++) {
            printf("%*g", SHOWN_WIDTH, got[i]);
            all_right = all_right && is_right(expected[i], got[i]);
        }
        printf("%s\n", all_right ? "" : "  wrong");
    }
}

// Waits for the device, compares every value, frees the arrays, and returns the exit status.
int finish(const float *expected, const float *got, int rows, int columns) {
    require_success(cudaGetLastError());
    require_success(cudaDeviceSynchronize());
    int wrong = 0, first_wrong = 0;
    for (int i = 0; i < rows * columns; i++)
        if (!is_right(expected[i], got[i]) && wrong++ == 0)
            first_wrong = i;
    show(expected, got, rows, columns, first_wrong);
    if (wrong == 0)
        printf("\nEvery value is right.\n");
    else
        printf("\nWrong values: %d of %d.%s\n", wrong, rows * columns,
               isnan(got[first_wrong]) ? " A nan usually means that nothing was stored there."
                                       : "");
    while (allocation_count > 0)
        require_success(cudaFree(allocations[--allocation_count]));
    return wrong > 0;
}

// Two histograms, one after the other. Each row that is shown has a bin's count and its mass.
int main(void) {
    enum { FEW = 10, MANY = 200, ROWS = FEW + MANY };
    float *mass = new_input("mass", N), expected[ROWS][2] = {{0}}, got[ROWS][2];
    float *totals = (float *)new_managed(ROWS * sizeof(float));
    int *counts = (int *)new_managed(ROWS * sizeof(int));
    int *bin_of = (int *)new_managed(N * sizeof(int));
    for (int run = 0; run < 2; run++) {
        const int bins = run == 0 ? FEW : MANY, first_row = run * FEW;
        for (int i = 0; i < N; i++) {
            bin_of[i] = (i * i / 7 + i) % bins;
            expected[first_row + bin_of[i]][0]++;
            expected[first_row + bin_of[i]][1] += mass[i];
        }
        launch(counts + first_row, totals + first_row, bins, bin_of, mass);
        require_success(cudaDeviceSynchronize());
    }
    for (int row = 0; row < ROWS; row++) {
        got[row][0] = (float)counts[row];
        got[row][1] = totals[row];
    }
    return finish((float *)expected, (float *)got, ROWS, 2);
}

// Hint: keep the counts in the first `bins` places of `space`, and point a `float *` at the place
// after them. The launch must ask for the bytes of both. To clear the bins and to add them to the
// results, let thread t take bins t, t + THREADS, and so on.

// A checksum, from which make can tell whether you have edited this file: d2ef3354
