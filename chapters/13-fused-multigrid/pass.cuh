// One kernel for everything that a cycle does to a level in one visit.
//
//   FINEST  RISING   starts from   sweeps   adds the correction, sweeps, stores u   restricts
//     0       0         zero         2                     no                          yes
//     0       1         zero         2                   2 sweeps                       no
//     1       0          u           0                     no                          yes
//     1       1          u           0                   4 sweeps               yes, with the norm
#pragma once

#include "window.cuh"

enum {
    PAIRS_AHEAD = 2, // pairs of rows that are on their way from memory at any time
    FAR_AHEAD = 4,   // a row is called into the L2 cache this many rows before it is loaded
};

// The level's values have the type T, and the coarse level's the type C.
template <typename T, typename C>
struct Pass {
    Level<T> level;
    Level<C> coarse;
    T *next; // where the new u goes. A neighbouring warp may still need the old one
    T omega;
    int power; // of the norm
    double *total;
};

// Where in the window each step happens.
template <int FINEST, int RISING>
struct Plan {
    enum {
        BEFORE = FINEST ? 0 : SWEEPS,
        AFTER = RISING ? 2 * SWEEPS - BEFORE : 0,
        RESTRICTS = FINEST || !RISING,
        CORRECTED = BEFORE ? 2 * BEFORE + 1 : 0, // a sweep still reads the row below its last
        DONE = RISING ? CORRECTED + 2 * AFTER : 2 * BEFORE,
        REACH = 2 * (BEFORE + AFTER + RESTRICTS), // how far a value's influence spreads
    };
};

// What a lane loads for an even row and the odd row above it.
template <typename T, typename C>
struct Pair {
    Row<T> u[2], f[2];
    CoarseRow<T, C> correction;
};

template <int FINEST, int RISING, int NEAR_EDGE, typename T, typename C>
__device__ __forceinline__ Pair<T, C> load_pair(const Pass<T, C> *p, int j, int i) {
    Pair<T, C> pair = {};
#pragma unroll
    for (int odd = 0; odd < 2; odd++) {
        const size_t at = clamped<NEAR_EDGE>(p->level, j + odd, i, Row<T>::COLUMNS);
        pair.f[odd] = *(const Row<T> *)&p->level.f[at];
        if (FINEST)
            pair.u[odd] = *(const Row<T> *)&p->level.u[at];
        if (FINEST && !NEAR_EDGE) {
            prefetch(&p->level.f[at + FAR_AHEAD * p->level.pitch]);
            prefetch(&p->level.u[at + FAR_AHEAD * p->level.pitch]);
        }
    }
    const int J = ((j - Plan<FINEST, RISING>::CORRECTED) >> 1) + 1;
    const C *correction =
        &p->coarse.u[clamped<NEAR_EDGE>(p->coarse, J, i >> 1, pair.correction.COUNT)];
#pragma unroll
    for (int n = 0; RISING && n < pair.correction.COUNT; n++)
        pair.correction.at[n] = correction[n];
    return pair;
}

// Takes in rows j and j + 1, and returns what they add to the norm. `below` is the coarse row
// that came with the pair before.
template <int FINEST, int RISING, int NEAR_EDGE, typename T, typename C>
__device__ __forceinline__ T take_pair(Window<T> *w, const Pass<T, C> *p, Strip strip, int j,
                                       Pair<T, C> pair, CoarseRow<T, C> below) {
    typedef Plan<FINEST, RISING> P;
    T sum = 0;
#pragma unroll
    for (int odd = 0; odd < 2; odd++, j++) {
        take_in(w, pair.u[odd], pair.f[odd]);
        sweep_rows<P::BEFORE, NEAR_EDGE>(w, 1, j, odd);
        if (RISING) {
            const bool between = (odd + P::CORRECTED) % 2;
            add_correction(&w->u[P::CORRECTED], between || !odd ? below : pair.correction,
                           between || odd ? pair.correction : below);
            sweep_rows<P::AFTER, NEAR_EDGE>(w, P::CORRECTED + 1, j, odd);
            if (owns_row(strip, j - P::DONE))
                *(Row<T> *)&p->next[(j - P::DONE) * p->level.pitch + strip.i] = w->u[P::DONE];
        }
        if (P::RESTRICTS) {
            const int r = P::RESTRICTS ? P::DONE + 1 : 1;
            const Row<T> residual = residual_row<NEAR_EDGE>(w, r, j);
            restrict_row(w, residual, p->coarse, strip, j - r, (odd + r) % 2);
            for (int n = 0; owns_row(strip, j - r) && n < Row<T>::COLUMNS; n++)
                sum += fabs(residual.at[n]) * (p->power == 2 ? fabs(residual.at[n]) : 1);
        }
    }
    return sum;
}

template <typename T, typename C>
__device__ __forceinline__ Window<T> empty_window(const Pass<T, C> *p, int i) {
    Window<T> w = {};
    w.n = p->level.n, w.h2 = p->level.h2;
    for (int n = 0; n < Row<T>::COLUMNS; n++) {
        w.weight.at[n] = is_inner(i + n, w.n) ? p->omega / 4 : 0;
        w.to_residual.at[n] = is_inner(i + n, w.n) ? -1 / w.h2 : 0;
    }
    return w;
}

// How far a warp has got, and what it has on the way.
template <typename T, typename C>
struct Walk {
    int j;
    Window<T> window;
    Pair<T, C> ahead[PAIRS_AHEAD];
    CoarseRow<T, C> below;
    double sum;
};

template <int FINEST, int RISING, int NEAR_EDGE, typename T, typename C>
__device__ __forceinline__ void walk_past(int end, Walk<T, C> *w, const Pass<T, C> *p,
                                          Strip strip) {
    while (w->j < end)
#pragma unroll
        for (int a = 0; a < PAIRS_AHEAD; a++, w->j += 2) {
            const Pair<T, C> pair = w->ahead[a];
            w->ahead[a] = load_pair<FINEST, RISING, NEAR_EDGE>(p, w->j + 2 * PAIRS_AHEAD, strip.i);
            w->sum +=
                take_pair<FINEST, RISING, NEAR_EDGE>(&w->window, p, strip, w->j, pair, w->below);
            w->below = pair.correction;
        }
}

template <int FINEST, int RISING, typename T, typename C>
__global__ void __launch_bounds__(WARP, 1) fused_pass(Pass<T, C> p, Strips strips) {
    typedef Plan<FINEST, RISING> P;
    const Strip strip = strip_of_warp(p.level.n, strips);
    Walk<T, C> w = {max(strip.first - P::REACH, 0), empty_window(&p, strip.i)};
    w.below = load_pair<FINEST, RISING, true>(&p, w.j - 2, strip.i).correction;
    for (int a = 0; a < PAIRS_AHEAD; a++)
        w.ahead[a] = load_pair<FINEST, RISING, true>(&p, w.j + 2 * a, strip.i);

    // Only the long walks of the finest level gain from leaving out the tests for the edge rows.
    const int end = strip.end + P::DONE + P::RESTRICTS;
    if (FINEST && RISING) {
        walk_past<FINEST, RISING, true>(w.j == 0 ? P::DONE + 2 : 0, &w, &p, strip);
        walk_past<FINEST, RISING, false>(min(end, p.level.n - 4 * PAIRS_AHEAD - FAR_AHEAD), &w, &p,
                                         strip);
    }
    walk_past<FINEST, RISING, true>(end, &w, &p, strip);

    if (FINEST && RISING) {
        for (int distance = WARP / 2; distance > 0; distance /= 2)
            w.sum += __shfl_xor_sync(0xffffffffU, w.sum, distance);
        if (threadIdx.x == 0)
            atomicAdd(p.total, w.sum);
    }
}
