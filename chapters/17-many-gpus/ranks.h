// All that this chapter asks of MPI. Every rank must make the same calls in the same order.
#pragma once

#include "common/relax.h"

#ifdef __cplusplus
extern "C" {
#endif

// ranks.c
extern Team ranks;
void ranks_start(int *argc, char ***argv);
int ranks_finish(int status); // returns the highest of the ranks' statuses

// Whether to hand MPI device memory: only if the user says that it may be, with --cuda-aware.
enum { CUDA_AWARE_KNOB };
bool goes_direct(const Settings *settings);

// Sends a row to each neighbour, and receives one from each. Index 0 is the rank below.
void swap_rows(const real *const sent[2], real *const received[2], size_t nx);

// Each rank has its own rows of the field, from first[rank] to first[rank + 1]. Afterwards it has
// all.
void gather_rows(Field field, const int *first);

// failure.c
void catch_failures(void);

// output.c
bool write_strips(const char *path, Field strip, size_t ny);

// strips.c
const char *too_many_ranks(Size size, Block block);
int *first_rows(size_t ny); // that each rank owns, and then the top edge. The caller frees them
Result solve_in_strips(Solver *solve, const Problem *problem, const Settings *settings,
                       State *state);

#ifdef __cplusplus
}
#endif
