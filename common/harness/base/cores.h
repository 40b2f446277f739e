// Sharing a loop over the rows of a large grid among the host's cores. Without OpenMP the macros
// are empty, and the loop gives the same result on one core.
#pragma once

#include <stddef.h>

// One of these goes before a loop whose iterations are independent, with the cells that it covers
// in all. The second is for iterations that differ greatly in cost.
#ifdef _OPENMP
#define PRAGMA(text) _Pragma(#text)
#define ON_ALL_CORES(cells) PRAGMA(omp parallel for num_threads(cores_for(cells)))
#define ON_ALL_CORES_UNEVENLY(cells) PRAGMA(omp parallel for num_threads(cores_for(cells)) schedule(dynamic))
#else
#define ON_ALL_CORES(cells)
#define ON_ALL_CORES_UNEVENLY(cells)
#endif

int cores_for(size_t cells); // 1 for a small grid

// Zeros for a whole grid. A page costs most when it is first touched, so the cores share that too.
void *allocate_cells(size_t cells, size_t cell_bytes);

// A result for each row, starting at zero. Combining them afterwards, in order, gives the same
// digits on any number of cores, and keeps the rounding of a long sum small.
typedef struct {
    size_t count;
    double *of;
} RowResults;

RowResults row_results(size_t count);

// Each frees the results, and is NaN if any of them is.
double sum_of_rows(RowResults rows);
double largest_of_rows(RowResults rows);
