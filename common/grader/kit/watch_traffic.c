#include "common/cpu_backend/trace/recorder.h"
#include "common/grader/kit/watch.h"

void watch_start(void) {
    trace_start();
}

void watch_stop(FILE *notes) {
    size_t count = 0, launches = 0, used = 0, sectors = 0, stores = 0;
    const KernelTrace *kernels = trace_stop(&count);
    for (const KernelTrace *k = kernels; k < kernels + count; k++) {
        launches += k->launches;
        used += k->loads.bytes + k->stores.bytes;
        sectors += k->loads.sectors + k->stores.sectors;
        stores += k->stores.requests;
    }
    fprintf(notes, "launches %zu\nused %zu\nmoved %zu\nstores %zu\nto_host %zu\n", launches, used,
            sectors * SECTOR_BYTES, stores, trace_host_bytes());
    if (count > 0)
        fprintf(notes, "block_x %zu\nblock_y %zu\n", kernels->block_x, kernels->block_y);
}
