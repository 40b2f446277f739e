#include "common/grader/kit/watch.h"
#include "common/relaxcc/trace/recorder.h"

void watch_nothing(void) {
    size_t count = 0;
    trace_start();
    trace_stop(&count);
}

void watch_start(void) {
    trace_start();
}

// The bytes that one block of each launch moves, added over a kernel's launches. The trace does not
// tell blocks apart, so each is taken to move as much as any other.
static double bytes_through_one_block(const KernelTrace *kernel) {
    const double blocks = (double)kernel->threads / (double)(kernel->block_x * kernel->block_y);
    const size_t bytes = (kernel->loads.sectors + kernel->stores.sectors) * SECTOR_BYTES;
    return (double)bytes / blocks * (double)kernel->launches;
}

void watch_stop(FILE *notes, bool with_table) {
    size_t count = 0, launches = 0, used = 0, sectors = 0, stores = 0, atomics = 0;
    size_t longest = 0, wavefronts_taken = 0, wavefronts_needed = 0;
    double longest_block = 0;
    const KernelTrace *kernels = trace_stop(&count);
    for (const KernelTrace *k = kernels; k < kernels + count; k++) {
        launches += k->launches;
        used += k->loads.bytes + k->stores.bytes;
        sectors += k->loads.sectors + k->stores.sectors;
        stores += k->stores.requests + k->atomics;
        atomics += k->atomics;
        longest += k->longest_thread;
        longest_block += bytes_through_one_block(k);
        wavefronts_taken += k->wavefronts_taken;
        wavefronts_needed += k->wavefronts_needed;
    }
    fprintf(notes, "launches %zu\nused %zu\nmoved %zu\nstores %zu\nto_host %zu\n", launches, used,
            sectors * SECTOR_BYTES, stores, trace_host_bytes());
    fprintf(notes, "longest %zu\nwavefronts_taken %zu\nwavefronts_needed %zu\n", longest,
            wavefronts_taken, wavefronts_needed);
    fprintf(notes, "longest_block %f\natomics %zu\n", longest_block, atomics);
    if (count > 0)
        fprintf(notes, "block_x %zu\nblock_y %zu\n", kernels->block_x, kernels->block_y);
    if (with_table)
        trace_print_lines();
}
