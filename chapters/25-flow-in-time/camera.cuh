// Frames that cost the solver next to nothing. The device takes a copy of the flow and goes on
// working, while a second stream brings that copy to the host, and the host writes it.
#pragma once

#include "domain.cuh"

typedef struct {
    real *copies[MAX_FIELDS]; // on the device
    State frame;              // in pinned memory
    cudaStream_t stream;
    cudaEvent_t is_taken;
    long steps_done; // of the frame that has yet to be written, or 0
} Camera;

// A non-blocking stream does not wait for the default one, in which the steps are.
static Camera camera_create(const State *state) {
    Camera camera = {{}, *state};
    for (int f = 0; f < state->count; f++) {
        camera.copies[f] = device_zeros(field_count(state->fields[f]));
        camera.frame.fields[f].values = (real *)page_locked_allocate(field_bytes(state->fields[f]));
    }
    CHECK(cudaStreamCreateWithFlags(&camera.stream, cudaStreamNonBlocking));
    CHECK(cudaEventCreateWithFlags(&camera.is_taken, cudaEventDisableTiming));
    return camera;
}

// It waits for nothing.
static void take_frame(Camera *camera, const Domain *s, const Problem *problem, long steps_done) {
    const State *frame = &camera->frame;
    for (int f = 0; f < frame->count; f++)
        if (array_for(s, problem, f))
            queue_repack(camera->copies[f], array_for(s, problem, f), s->grid, frame->fields[f],
                         true);
    CHECK(cudaEventRecord(camera->is_taken, 0));
    CHECK(cudaStreamWaitEvent(camera->stream, camera->is_taken));
    for (int f = 0; f < frame->count; f++)
        CHECK(cudaMemcpyAsync(frame->fields[f].values, camera->copies[f],
                              field_bytes(frame->fields[f]), cudaMemcpyDeviceToHost,
                              camera->stream));
    camera->steps_done = steps_done;
}

// Call it once the next steps are queued.
static void write_any_frame(Camera *camera, const Problem *problem) {
    if (camera->steps_done == 0)
        return;
    CHECK(cudaStreamSynchronize(camera->stream));
    device_mark_phase("writing a frame");
    show_frame(problem, camera->steps_done, &camera->frame);
    camera->steps_done = 0;
}

static void camera_free(const Camera *camera) {
    for (int f = 0; f < camera->frame.count; f++) {
        device_free(camera->copies[f]);
        page_locked_free(camera->frame.fields[f].values);
    }
    CHECK(cudaStreamDestroy(camera->stream));
    CHECK(cudaEventDestroy(camera->is_taken));
}
