#include "costs.h"
#include "jacobi.cuh"

enum { SAMPLES = 51, ROWS = 1024 };

typedef void Step(const Jacobi *m);

static double time_of(Step *step, const Jacobi *m) {
    double samples[SAMPLES];
    for (int s = 0; s < SAMPLES; s++) {
        const double start = host_seconds();
        step(m);
        samples[s] = host_seconds() - start;
    }
    return median(samples, SAMPLES);
}

template <int COUNT>
static void sweep(const Jacobi *m) {
    const Rows rows = {1, COUNT, 1};
    launch_sweep(m, rows, m->main_stream);
    CHECK(cudaStreamSynchronize(m->main_stream));
}

static void copy_rows(const Jacobi *m) {
    const size_t bytes = m->strip.nx * sizeof(real);
    for (int side = 0; side < 2; side++)
        CHECK(cudaMemcpyAsync(m->halo.sent[side], m->T, bytes, cudaMemcpyDeviceToHost,
                              m->edge_stream));
    CHECK(cudaStreamSynchronize(m->edge_stream));
    for (int side = 0; side < 2; side++)
        CHECK(cudaMemcpyAsync(m->next, m->halo.sent[side], bytes, cudaMemcpyHostToDevice,
                              m->edge_stream));
    CHECK(cudaStreamSynchronize(m->edge_stream));
}

// Of two ranks, each has one neighbour, and the two rows go one after the other. A rank with two
// neighbours sends and receives in each of those two steps.
static void send_rows(const Jacobi *m) {
    swap_rows(m->halo.sent, m->halo.received, m->strip.nx);
}

static void reduce(const Jacobi *) {
    ranks.largest(0);
}

// Only rank 0 uses its GPU, so the two may share one.
extern "C" Costs measure_costs(int nx) {
    Settings settings = {};
    settings.block = Block{64, 4};
    const Jacobi m = jacobi_create(strip_create(nx, 1, 1 + ROWS), &settings);
    Costs costs = {};
    CHECK(cudaDeviceSynchronize());
    ranks.largest(0);
    if (ranks.rank == 0) {
        costs.launch = time_of(sweep<1>, &m);
        costs.row = (time_of(sweep<ROWS>, &m) - costs.launch) / (ROWS - 1);
        costs.copies = time_of(copy_rows, &m);
    }
    ranks.largest(0);
    costs.message = time_of(send_rows, &m);
    costs.sum = time_of(reduce, &m);
    jacobi_free(&m);
    return costs;
}
