#include "blocked.cuh"
#include "common/cuda/helpers.cuh"
#include "common/cuda/pitched.cuh"
#include "marching.cuh"
#include "plain.cuh"

enum { DEPTH_KNOB };

// Launches a pass of at most `depth` sweeps, and returns how many it does.
typedef int Launcher(Pass pass, int depth, dim3 block);

// Returns the last sweep's largest update, if the pass has somewhere to put it.
static double take_pass(Launcher *launch, Pass pass, int depth, dim3 block, int *done) {
    double measure = NOT_MEASURED;
    if (pass.largest)
        CHECK(cudaMemsetAsync(pass.largest, 0, sizeof(double)));
    *done = launch(pass, depth, block);
    CHECK_LAUNCH();
    if (pass.largest)
        copy_to_host(&measure, pass.largest, sizeof measure);
    return measure;
}

// A volume is stored as ny * nz rows, so the copies are those of a plate. This one begins `lead`
// values into its allocation.
static DeviceField copy_with_lead(Field field, int lead) {
    const Grid grid = {(int)field.nx, (int)field.ny, pitch_for(field.nx, sizeof(real))};
    const DeviceField copy = {grid, device_zeros(lead + field.ny * grid.pitch) + lead};
    upload_rows(copy.values, grid.pitch, field);
    return copy;
}

static Result iterate(Launcher *launch, int depth, int lead, const Settings *settings,
                      Field field) {
    DeviceField T = copy_with_lead(field, lead), next = copy_with_lead(field, lead);
    const Size size = field_size(field);
    const Volume volume = {(int)size.nx, (int)size.ny, (int)size.nz, T.grid.pitch,
                           T.grid.pitch * size.ny};
    double *largest = settings->testing ? (double *)device_allocate(sizeof(double)) : NULL;
    const dim3 block = block_of(settings);

    Result result = {};
    int done = 0;
    double measure = NOT_MEASURED;
    const DeviceTimer timer = device_timer_start();
    device_mark_phase("sweeps");
    do {
        const Pass pass = {next.values, T.values, volume, largest};
        measure =
            take_pass(launch, pass, iterations_allowed(&result, settings, depth), block, &done);
        if (done > 1 && settings->testing && measure <= settings->tolerance) {
            depth = 1; // the rule was met within this pass. T is untouched, so go again in steps
            measure = take_pass(launch, pass, depth, block, &done);
        }
        swap_pointers(&T.values, &next.values);
    } while (keep_going(&result, settings, done, measure));
    result.seconds = device_timer_stop(timer);

    download_field(field, T);
    device_free(T.values - lead);
    device_free(next.values - lead);
    device_free(largest);
    return result;
}

extern "C" Result solve_plain(const Problem * /*problem*/, const Settings *settings, State *state) {
    return iterate(launch_plain, 1, 0, settings, state->T);
}

extern "C" Result solve_marching(const Problem * /*problem*/, const Settings *settings,
                                 State *state) {
    return iterate(launch_marching, 1, 0, settings, state->T);
}

extern "C" Result solve_blocked(const Problem * /*problem*/, const Settings *settings,
                                State *state) {
    return iterate(launch_blocked, settings->knobs[DEPTH_KNOB], LEAD, settings, state->T);
}
