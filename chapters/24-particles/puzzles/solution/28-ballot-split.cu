// Puzzle 28: split by a ballot
//
// Copy the even values to the front of `out` and the odd values after them, each kind in the order
// in which it came. This is a stable split, which is one pass of a radix sort with a digit of one
// bit. One block of four warps does it, with a thread for each value.
//
// A thread must know how many even values come before its own. Within a warp that needs no scan:
//
//     __ballot_sync(ALL_LANES, test)    gives every lane a word whose bit k is lane k's `test`
//     __popc(word)                      counts the bits of a word that are 1
//
// The warps must then tell each other their counts, through shared memory.
//
// The trace, which counts the whole program's use of memory, must show:
// - at most 12 loads and stores by any one thread
//
// Run it with `make puzzle28`. There is a hint at the end of this file.
#include <stdio.h>

enum { WARP = 32, WARPS = 4, N = WARPS * WARP };
const unsigned ALL_LANES = 0xffffffff;

__global__ void split(float *out, const float *in) {
    __shared__ int evens_in_warp[WARPS];
    const int t = threadIdx.x, lane = t % WARP, warp = t / WARP;
    const float value = in[t];
    const bool is_even = (int)value % 2 == 0;
    // BEGIN
    //> // Your code goes here: about 12 lines.
    const unsigned even_lanes = __ballot_sync(ALL_LANES, is_even), lower_lanes = (1U << lane) - 1;
    if (lane == 0)
        evens_in_warp[warp] = __popc(even_lanes);
    __syncthreads(); // every warp's count is there
    int evens_before = __popc(even_lanes & lower_lanes), evens = 0;
    for (int other = 0; other < WARPS; other++) {
        const int count = evens_in_warp[other];
        evens += count;
        if (other < warp)
            evens_before += count;
    }
    out[is_even ? evens_before : evens + t - evens_before] = value;
    // END
}

void launch(float *out, const float *in) {
    split<<<1, N>>>(out, in);
}

#include "common/grader/puzzles/checks.cuh"

int main(void) {
    float *in = new_input("in", N), *out = new_output(N), expected[N];
    for (int parity = 0, place = 0; parity < 2; parity++)
        for (int i = 0; i < N; i++)
            if ((int)in[i] % 2 == parity)
                expected[place++] = in[i];
    launch(out, in);
    return finish(expected, out, N, 1);
}

// Hint: (1U << lane) - 1 has a bit for each lane below this one. One ballot is enough: of the t
// values before thread t's, those that are not even are odd. The odd values start at the block's
// whole count of even ones.
