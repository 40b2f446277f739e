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
    // BEGIN
    //> return (float *)malloc(bytes);
    float *frames = NULL;
    cudaMallocHost(&frames, bytes);
    return frames;
    // END
}

void free_frames(float *frames) {
    // BEGIN
    //> free(frames);
    cudaFreeHost(frames);
    // END
}

void launch(float *frames, float *field, float *snapshot, cudaStream_t work, cudaStream_t copier) {
    cudaEvent_t is_taken, is_copied;
    cudaEventCreateWithFlags(&is_taken, cudaEventDisableTiming);
    cudaEventCreateWithFlags(&is_copied, cudaEventDisableTiming);
    for (float *frame = frames; frame < frames + (size_t)FRAMES * N; frame += N) {
        advance<<<1, N, 0, work>>>(field);
        // BEGIN
        //> take_snapshot<<<1, N, 0, work>>>(snapshot, field);
        //> cudaMemcpyAsync(frame, snapshot, N * sizeof(float), cudaMemcpyDeviceToHost, copier);
        cudaStreamWaitEvent(work, is_copied); // the last snapshot has left
        take_snapshot<<<1, N, 0, work>>>(snapshot, field);
        cudaEventRecord(is_taken, work);
        cudaStreamWaitEvent(copier, is_taken); // this snapshot is whole
        cudaMemcpyAsync(frame, snapshot, N * sizeof(float), cudaMemcpyDeviceToHost, copier);
        cudaEventRecord(is_copied, copier);
        // END
    }
    cudaEventDestroy(is_taken);
    cudaEventDestroy(is_copied);
}

#include "common/grader/puzzles/checks.cuh"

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
