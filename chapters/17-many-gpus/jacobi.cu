#include "jacobi.cuh"

static void sweep_then_exchange(const Jacobi *m) {
    const Rows all = {m->strip.first, m->strip.end - m->strip.first, 1};
    launch_sweep(m, all, m->main_stream);
    exchange(&m->halo, m->next, m->strip, m->main_stream);
}

// The neighbours need only our first and last rows. They travel while the rest are being swept.
static void exchange_during_sweep(const Jacobi *m) {
    const int count = m->strip.end - m->strip.first;
    const Rows edges = {m->strip.first, count > 1 ? 2 : 1, count - 1};
    const Rows inner = {m->strip.first + 1, count - 2, 1};
    launch_sweep(m, edges, m->edge_stream);
    launch_sweep(m, inner, m->main_stream);
    exchange(&m->halo, m->next, m->strip, m->edge_stream);
    CHECK(cudaDeviceSynchronize()); // each stream's next sweep reads what the other has written
}

static double largest_update(const Jacobi *m) {
    double own = 0;
    copy_to_host(&own, m->total, sizeof own);
    CHECK(cudaMemset(m->total, 0, sizeof own));
    return ranks.largest(own);
}

static Result solve(void (*iterate)(const Jacobi *), const Problem *problem,
                    const Settings *settings, State *state) {
    Jacobi m = jacobi_create(strip_of(problem), settings);
    upload_rows(m.T, m.strip.pitch, state->T);
    upload_rows(m.next, m.strip.pitch, state->T);
    ranks.largest(0); // the clock starts when every rank is ready

    Result result = {};
    const DeviceTimer timer = device_timer_start();
    do {
        iterate(&m);
        swap_pointers(&m.T, &m.next);
    } while (keep_going(&result, settings, 1, m.total ? largest_update(&m) : NOT_MEASURED));
    result.seconds = ranks.largest(device_timer_stop(timer));

    download_rows(state->T, m.T, m.strip.pitch);
    jacobi_free(&m);
    return result;
}

static Result blocking(const Problem *problem, const Settings *settings, State *state) {
    return solve(sweep_then_exchange, problem, settings, state);
}

static Result overlap(const Problem *problem, const Settings *settings, State *state) {
    return solve(exchange_during_sweep, problem, settings, state);
}

extern "C" Result solve_blocking(const Problem *problem, const Settings *settings, State *state) {
    return solve_in_strips(blocking, problem, settings, state);
}

extern "C" Result solve_overlap(const Problem *problem, const Settings *settings, State *state) {
    return solve_in_strips(overlap, problem, settings, state);
}
