#include "batches.cuh"
#include "jacobi.cuh"

typedef struct {
    Plate plate;
    real *fields[2]; // an iteration reads fields[parity] and writes the other
    dim3 blocks, block;
} Jacobi;

static void launch_sweep(const void *method, int parity, Tally tally, cudaStream_t stream) {
    const Jacobi *m = (const Jacobi *)method;
    jacobi_sweep<<<m->blocks, m->block, 0, stream>>>(m->fields[1 - parity], m->fields[parity],
                                                     m->plate, tally);
    CHECK_LAUNCH();
}

static const unsigned char *upload_pins(const Problem *problem, size_t pitch) {
    unsigned char *host = problem_pinned(problem);
    unsigned char *device = (unsigned char *)device_allocate(problem->ny * pitch);
    CHECK(cudaMemset(device, 1, problem->ny * pitch));
    CHECK(cudaMemcpy2D(device, pitch, host, problem->nx, problem->nx, problem->ny,
                       cudaMemcpyHostToDevice));
    free(host);
    return device;
}

// A field's residual comes to light in the sweep after the one that made it. To test residuals,
// the device therefore runs one sweep ahead, and the answer is the field that the last sweep read.
// Returns the time that the extra sweep took.
static double get_one_sweep_ahead(Jacobi *m) {
    const Tally unused = {(double *)device_zeros(2), NULL, 0};
    const DeviceTimer timer = device_timer_start();
    launch_sweep(m, 0, unused, NULL);
    const double seconds = device_timer_stop(timer);
    swap_pointers(&m->fields[0], &m->fields[1]);
    device_free(unused.total);
    return seconds;
}

static Result solve(long batch, bool as_graph, const Problem *problem, const Settings *settings,
                    State *state) {
    const size_t pitch = pitch_for(problem->nx, sizeof(real));
    const bool ahead = problem->stops_on_residual;
    const dim3 block = block_of(settings);
    Jacobi m = {
        {(int)problem->nx, (int)problem->ny, pitch, upload_pins(problem, pitch),
         (real)settings->omega, ahead},
        {device_zeros(problem->ny * pitch), device_zeros(problem->ny * pitch)},
        one_wave((void *)jacobi_sweep, divide_up(problem->nx, WIDTH), problem->ny - 2, block),
        block};
    for (int f = 0; f < 2; f++)
        upload_rows(m.fields[f], pitch, state->T);

    const double head_start = ahead ? get_one_sweep_ahead(&m) : 0;
    const Iteration iteration = {launch_sweep, &m, 0};
    Result result = iterate(iteration, batch, as_graph, settings);
    result.seconds += head_start;

    download_rows(state->T, m.fields[(result.iterations - ahead) % 2], pitch);
    for (int f = 0; f < 2; f++)
        device_free(m.fields[f]);
    device_free((void *)m.plate.fixed);
    return result;
}

extern "C" Result jacobi_every_step(const Problem *problem, const Settings *settings,
                                    State *state) {
    return solve(1, false, problem, settings, state);
}

extern "C" Result jacobi_batched(const Problem *problem, const Settings *settings, State *state) {
    return solve(settings->knobs[BATCH], false, problem, settings, state);
}

extern "C" Result jacobi_graph(const Problem *problem, const Settings *settings, State *state) {
    return solve(settings->knobs[BATCH], true, problem, settings, state);
}
