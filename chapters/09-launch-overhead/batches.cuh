// The loop that Jacobi and SOR share: iterations go to the device a batch at a time.
#pragma once

#include "common/cuda/helpers.cuh"
#include "verdict.cuh"

enum { BATCH }; // the knob

typedef struct {
    // Queues one iteration. `parity` is its number modulo 2, for methods that alternate arrays.
    void (*launch)(const void *method, int parity, Tally tally, cudaStream_t stream);
    const void *method;
    size_t squares; // how many squares a total adds up; 0 if it is the measure itself
} Iteration;

typedef struct {
    Iteration iteration;
    double threshold;
    double *totals, *host_totals;
    cudaStream_t stream;
} Batch;

// Queues everything from clearing the entries to copying them back. Waits for nothing.
static void queue_batch(const Batch *batch, int parity, long count) {
    const size_t bytes = count * sizeof(double);
    CHECK(cudaMemsetAsync(batch->totals, 0, bytes, batch->stream));
    for (long n = 0; n < count; n++) {
        const Tally tally = {&batch->totals[n], n > 0 ? &batch->totals[n - 1] : NULL,
                             batch->threshold};
        batch->iteration.launch(batch->iteration.method, (parity + n) % 2, tally, batch->stream);
    }
    CHECK(cudaMemcpyAsync(batch->host_totals, batch->totals, bytes, cudaMemcpyDeviceToHost,
                          batch->stream));
}

// Waits for a batch, and returns how many of its iterations the device did not skip.
static long finish_batch(const Batch *batch, long count, double *measure) {
    CHECK(cudaStreamSynchronize(batch->stream));
    long done = 1;
    while (done < count && !ends_solve(batch->host_totals[done - 1], batch->threshold))
        done++;
    const double total = batch->host_totals[done - 1];
    *measure = batch->iteration.squares ? sqrt(total / batch->iteration.squares) : total;
    return done;
}

static Batch batch_create(Iteration iteration, double tolerance, long size) {
    const bool squared = iteration.squares && tolerance != NO_TOLERANCE;
    Batch batch = {iteration, squared ? tolerance * tolerance * iteration.squares : tolerance,
                   (double *)device_allocate(size * sizeof(double)),
                   (double *)page_locked_allocate(size * sizeof(double)), NULL};
    CHECK(cudaStreamCreate(&batch.stream));
    return batch;
}

static Result iterate(Iteration iteration, long size, bool as_graph, const Settings *settings) {
    const Batch batch = batch_create(iteration, settings->tolerance, size);
    cudaGraphExec_t graphs[2] = {}; // a graph's arguments are frozen, so each parity needs its own
    for (int parity = 0; as_graph && parity < 2; parity++) {
        begin_graph(batch.stream);
        queue_batch(&batch, parity, size);
        graphs[parity] = end_graph(batch.stream);
    }

    Result result = {};
    long done = 0;
    double measure = 0;
    const DeviceTimer timer = device_timer_start();
    do {
        const int parity = result.iterations % 2;
        const long count = iterations_allowed(&result, settings, size);
        if (as_graph && count == size)
            CHECK(cudaGraphLaunch(graphs[parity], batch.stream));
        else
            queue_batch(&batch, parity, count);
        done = finish_batch(&batch, count, &measure);
    } while (keep_going(&result, settings, done, measure));
    result.seconds = device_timer_stop(timer);

    for (int parity = 0; as_graph && parity < 2; parity++)
        CHECK(cudaGraphExecDestroy(graphs[parity]));
    CHECK(cudaStreamDestroy(batch.stream));
    device_free(batch.totals);
    page_locked_free(batch.host_totals);
    return result;
}
