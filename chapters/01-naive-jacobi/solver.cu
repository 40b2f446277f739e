#include "common/cuda/helpers.cuh"
#include "kernels.cuh"

// Brings the newest field to the host and compares it with the one before, which it replaces.
static double largest_update(const real *T, Field *before, Field *after) {
    CHECK(cudaMemcpy(after->values, T, field_bytes(*after), cudaMemcpyDeviceToHost));
    const double largest = field_largest_difference(*before, *after);
    field_swap(before, after);
    return largest;
}

extern "C" Result solve_one_thread(const Problem *problem, const Settings *settings, State *state) {
    const int nx = (int)problem->nx, ny = (int)problem->ny;
    const size_t bytes = field_bytes(state->T);
    Field spare = field_create(nx, ny);

    // Both arrays get the start, because both need the boundary and no sweep writes it.
    real *T, *next;
    CHECK(cudaMalloc(&T, bytes));
    CHECK(cudaMalloc(&next, bytes));
    CHECK(cudaMemcpy(T, state->T.values, bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(next, state->T.values, bytes, cudaMemcpyHostToDevice));

    Result result = {};
    double measure = NOT_MEASURED;
    const DeviceTimer timer = device_timer_start();
    do {
        jacobi_sweep<<<nx * ny, 1>>>(next, T, nx, ny);
        CHECK_LAUNCH();
        swap_pointers(&T, &next);
        if (settings->testing)
            measure = largest_update(T, &state->T, &spare);
    } while (keep_going(&result, settings, 1, measure));
    result.seconds = device_timer_stop(timer);

    CHECK(cudaMemcpy(state->T.values, T, bytes, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(T));
    CHECK(cudaFree(next));
    field_free(&spare);
    return result;
}
