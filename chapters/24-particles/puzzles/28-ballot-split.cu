// Puzzle 28: split by a ballot
//
// Copy the even values to the front of `out` and the odd values after them, each kind in the order
// in which it came. This is a stable split, which is one pass of a radix sort with a digit of one
// bit. One block of four warps does it, with a thread for each value.
//
// A thread must know how many even values come before its own. Within a warp that needs no scan:
//
//     __ballot_sync(ALL_LANES, test)    gives every lane a word whose bit k is lane k's `test`
//     __popc(word)                      counts the bits of a word that are 1
//
// The warps must then tell each other their counts, through shared memory.
//
// The trace, which counts the whole program's use of memory, must show:
// - at most 12 loads and stores by any one thread
//
// Run it with `make puzzle28`. There is a hint at the end of this file.
#include <stdio.h>

enum { WARP = 32, WARPS = 4, N = WARPS * WARP };
const unsigned ALL_LANES = 0xffffffff;

__global__ void split(float *out, const float *in) {
    __shared__ int evens_in_warp[WARPS];
    const int t = threadIdx.x, lane = t % WARP, warp = t / WARP;
    const float value = in[t];
    const bool is_even = (int)value % 2 == 0;
    // Your code goes here: about 12 lines.
}

void launch(float *out, const float *in) {
    split<<<1, N>>>(out, in);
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

int main(void) {
    float *in = new_input("in", N), *out = new_output(N), expected[N];
    for (int parity = 0, place = 0; parity < 2; parity++)
        for (int i = 0; i < N; i++)
            if ((int)in[i] % 2 == parity)
                expected[place++] = in[i];
    launch(out, in);
    return finish(expected, out, N, 1);
}

// Hint: (1U << lane) - 1 has a bit for each lane below this one. One ballot is enough: of the t
// values before thread t's, those that are not even are odd. The odd values start at the block's
// whole count of even ones.

// A checksum, from which make can tell whether you have edited this file: 84fa3403
