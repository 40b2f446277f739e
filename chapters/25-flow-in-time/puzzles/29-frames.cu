// Puzzle 29: copy frames while the work goes on
//
// After each step of a simulation, the host wants a frame: a copy of the field. The stream `work`
// takes a snapshot on the device and goes on to the next step, while the stream `copier` brings
// that snapshot to the host. There are three things to mend.
//
// The frames are in pageable memory, from malloc, so cudaMemcpyAsync makes the host wait and
// nothing overlaps. Put them in pinned memory:
//
//     cudaMallocHost(&pointer, bytes);
//     cudaFreeHost(pointer);
//
// There are also two races on `snapshot`. Mend them with the two events, as in puzzle 20. Put each
// wait in a stream, so that the host itself never waits. An event may be recorded again and
// again. A wait is for its latest record so far, and does nothing if there has been none.
//
// Run it with `make puzzle29`. There is a hint at the end of this file.
#include <stdio.h>
#include <stdlib.h>

enum { N = 64, FRAMES = 4 };

__global__ void advance(float *field) {
    field[threadIdx.x] = 2 * field[threadIdx.x] + 1;
}

__global__ void take_snapshot(float *snapshot, const float *field) {
    snapshot[threadIdx.x] = field[threadIdx.x];
}

float *allocate_frames(size_t bytes) {
    return (float *)malloc(bytes);
}

void free_frames(float *frames) {
    free(frames);
}

void launch(float *frames, float *field, float *snapshot, cudaStream_t work, cudaStream_t copier) {
    cudaEvent_t is_taken, is_copied;
    cudaEventCreateWithFlags(&is_taken, cudaEventDisableTiming);
    cudaEventCreateWithFlags(&is_copied, cudaEventDisableTiming);
    for (float *frame = frames; frame < frames + (size_t)FRAMES * N; frame += N) {
        advance<<<1, N, 0, work>>>(field);
        take_snapshot<<<1, N, 0, work>>>(snapshot, field);
        cudaMemcpyAsync(frame, snapshot, N * sizeof(float), cudaMemcpyDeviceToHost, copier);
    }
    cudaEventDestroy(is_taken);
    cudaEventDestroy(is_copied);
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
    float *field = new_input("field", N), *snapshot = new_output(N), expected[FRAMES * N];
    for (int i = 0; i < FRAMES * N; i++)
        expected[i] = 2 * (i < N ? field[i] : expected[i - N]) + 1;
    float *frames = allocate_frames(sizeof expected);
    cudaPointerAttributes attributes;
    require_success(cudaPointerGetAttributes(&attributes, frames));
    if (attributes.type != cudaMemoryTypeHost) {
        printf("The frames are not in pinned memory.\n");
        free_frames(frames);
        return 1;
    }
    cudaStream_t work, copier;
    require_success(cudaStreamCreateWithFlags(&work, cudaStreamNonBlocking));
    require_success(cudaStreamCreateWithFlags(&copier, cudaStreamNonBlocking));
    launch(frames, field, snapshot, work, copier);
    const int status = finish(expected, frames, FRAMES, N);
    free_frames(frames);
    require_success(cudaStreamDestroy(work));
    require_success(cudaStreamDestroy(copier));
    return status;
}

// Hint: a copy must not start until its snapshot has been taken, and the next snapshot must not be
// taken until that copy has ended. Put the second wait after `advance`, which does not touch the
// snapshot. If it came before, the step could not overlap the copy.

// A checksum, from which make can tell whether you have edited this file: 348db7b5
