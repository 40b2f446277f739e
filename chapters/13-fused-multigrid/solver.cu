#include "cubic.cuh"
#include "hierarchy.cuh"
#include "pass.cuh"
#include "small.cuh"

// Level l is `level`, and the one below it holds its correction.
template <int FINEST, int RISING, typename T, typename C>
static void queue_pass(const Hierarchy<C> *h, int l, Level<T> level, T *next) {
    const T omega = level.n == 3 ? 1 : h->omega; // a plain sweep solves for one unknown
    const Pass<T, C> pass = {level, h->corrections[l + 1], next, omega, h->power, h->total};
    void (*kernel)(Pass<T, C>, Strips) = fused_pass<FINEST, RISING, T, C>;
    const Strips strips =
        cut_into_strips(level.n, Row<T>::COLUMNS, Plan<FINEST, RISING>::REACH, (void *)kernel);
    kernel<<<strips.count, WARP, 0, h->stream>>>(pass, strips);
    CHECK_LAUNCH();
}

// From the f of correction level l to its u, by a V cycle from zero.
template <typename C>
static void queue_correction(const Hierarchy<C> *h, int l) {
    const Level<C> level = h->corrections[l];
    if (level.n <= Small<C>::SIDE) {
        const int side = level.n > WARP ? WARP : level.n - 1;
        cycle_in_block<C><<<1, dim3(side, (side + 1) / 2), 0, h->stream>>>(level, (C)h->omega);
        CHECK_LAUNCH();
        return;
    }
    queue_pass<0, 0>(h, l, level, level.u);
    queue_correction(h, l + 1);
    queue_pass<0, 1>(h, l, level, level.u);
}

// One cycle on solution level l, whose residual is already restricted. So is the new one, after it.
template <typename C>
static void queue_cycle(Hierarchy<C> *h, int l) {
    queue_correction(h, l + 1);
    queue_pass<1, 1>(h, l, h->solutions[l], h->spares[l]);
    swap_pointers(&h->solutions[l].u, &h->spares[l]);
}

// Gets solution level l ready for its first cycle: from a solve on the level below if `full`.
template <typename C>
static void queue_start(Hierarchy<C> *h, int l, bool full) {
    const Level<real> level = h->solutions[l];
    if (full && level.n > 3) {
        const Level<real> *coarse = &h->solutions[l + 1];
        const dim3 block(WARP, 4), blocks = grid_for(coarse->n, coarse->n, block, MAX_GRID_Y);
        coarsen_problem<<<blocks, block, 0, h->stream>>>(*coarse, level);
        queue_start(h, l + 1, full);
        queue_cycle(h, l + 1);
        interpolate_cubic<<<blocks, block, 0, h->stream>>>(level, *coarse);
    }
    queue_pass<1, 0>(h, l, level, level.u);
}

// The first iteration has a graph of its own. Later ones alternate between two, as u and its
// spare change places.
template <typename C>
static void record_graphs(Hierarchy<C> h, bool full, cudaGraphExec_t graphs[3]) {
    for (int g = 0; g < 3; g++) {
        begin_graph(h.stream);
        if (g == 0)
            queue_start(&h, 0, full);
        CHECK(cudaMemsetAsync(h.total, 0, sizeof(double), h.stream));
        queue_cycle(&h, 0);
        CHECK(cudaMemcpyAsync(h.host_total, h.total, sizeof(double), cudaMemcpyDeviceToHost,
                              h.stream));
        graphs[g] = end_graph(h.stream);
    }
}

template <typename C>
static Result solve(bool full, const Problem *problem, const Settings *settings, State *state) {
    const Hierarchy<C> h = hierarchy_create<C>(problem, settings, state->u, full);
    cudaGraphExec_t graphs[3];
    record_graphs(h, full, graphs);

    Result result = {};
    const DeviceTimer timer = device_timer_start();
    do {
        CHECK(cudaGraphLaunch(graphs[result.iterations ? 2 - result.iterations % 2 : 0], h.stream));
        CHECK(cudaStreamSynchronize(h.stream));
    } while (keep_going(&result, settings, 1, residual_measure(problem, *h.host_total)));
    result.seconds = device_timer_stop(timer);

    download_rows(state->u, result.iterations % 2 ? h.spares[0] : h.solutions[0].u,
                  h.solutions[0].pitch);
    for (int g = 0; g < 3; g++)
        CHECK(cudaGraphExecDestroy(graphs[g]));
    hierarchy_free(&h);
    return result;
}

extern "C" Result solve_fused(const Problem *problem, const Settings *settings, State *state) {
    return solve<double>(false, problem, settings, state);
}

extern "C" Result solve_mixed_precision(const Problem *problem, const Settings *settings,
                                        State *state) {
    return solve<float>(false, problem, settings, state);
}

// The full pass would throw away a start that the user gave, so then there are only cycles.
extern "C" Result solve_fused_fmg(const Problem *problem, const Settings *settings, State *state) {
    return solve<float>(!settings->start_given, problem, settings, state);
}
