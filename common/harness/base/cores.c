#include "common/harness/base/cores.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#ifdef _OPENMP
#include <omp.h>
#endif

#include "common/harness/base/fail.h"
#include "common/harness/base/real.h"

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

// Faulting in a large array 4 KB at a time takes longer than anything that is then done with it.
static void prefer_huge_pages(char *memory, size_t bytes) {
#ifdef MADV_HUGEPAGE
    const size_t huge_page = (size_t)2 << 20, lead = -(uintptr_t)memory % huge_page;
    if (bytes > lead + huge_page)
        madvise(memory + lead, bytes - lead, MADV_HUGEPAGE);
#else
    (void)memory, (void)bytes;
#endif
}

void *allocate_cells(size_t cells, size_t cell_bytes) {
    const size_t page = 4096, bytes = cells * cell_bytes;
    char *memory = allocate(cells, cell_bytes);
    prefer_huge_pages(memory, bytes);
    ON_ALL_CORES(cells)
    for (size_t at = 0; at < bytes; at += page)
        memory[at] = 0;
    return memory;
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
