#include "common/base/cores.h"

#include <stdlib.h>
#ifdef _OPENMP
#include <omp.h>
#endif

#include "common/base/fail.h"
#include "common/base/real.h"

// Waking the other cores costs more than they save on fewer cells, and memory feeds no more cores.
enum { FEWEST_CELLS = 1 << 19, MOST_CORES = 16 };

int cores_for(size_t cells) {
#ifdef _OPENMP
    const int cores = omp_get_max_threads();
#else
    const int cores = 1;
#endif
    return cells < FEWEST_CELLS ? 1 : cores < MOST_CORES ? cores : MOST_CORES;
}

RowResults row_results(size_t count) {
    return (RowResults){count, allocate(count, sizeof(double))};
}

double sum_of_rows(RowResults rows) {
    double sum = 0;
    for (size_t j = 0; j < rows.count; j++)
        sum += rows.of[j];
    free(rows.of);
    return sum;
}

double largest_of_rows(RowResults rows) {
    double largest = 0;
    for (size_t j = 0; j < rows.count; j++)
        largest = larger(largest, rows.of[j]);
    free(rows.of);
    return largest;
}
