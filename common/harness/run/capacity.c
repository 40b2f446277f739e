#include "common/harness/run/capacity.h"

#include "common/harness/base/fail.h"
#include "common/harness/base/host_memory.h"
#include "common/harness/device/backend.h"
#include "common/harness/device/device.h"

// The host's copies of each field: the answer and two for the problem or a solver, and the check's
// start, reference, result and the reference's scratch.
enum { HOST_COPIES = 3, CHECK_COPIES = 4 };

void require_shape(const Options *options, Size size) {
    const char *reason = variant_refusal(options->variant, options->problem, size, options->block);
    if (reason)
        fail(EXIT_USAGE, "%s cannot run on %s: %s", options->variant->name, size_text(size),
             reason);
}

const char *memory_refusal(const Options *options, const Variant *variant, Size size) {
    const double field =
        (double)size.nx * (double)rows_held(options->team, size_rows(size)) * sizeof(real);
    const double extra = variant->extra_values ? variant->extra_values(size) * sizeof(real) : 0;
    const int on_host = options->team ? options->team->on_host : 1;
    const int on_device = options->team ? options->team->on_device : 1;
    const double device_needs = variant->arrays * field * on_device + extra,
                 device_has = (double)device_free_bytes();
    if (backend_is_gpu && device_needs > device_has)
        return formatted("%s needs %.3g GB on the device, which has %.3g GB free; use a "
                         "smaller --size",
                         size_text(size), device_needs / 1e9, device_has / 1e9);

    const int copies = HOST_COPIES + (options->check && !options->team ? CHECK_COPIES : 0);
    const int fields =
        copies * problem_field_count(options->problem, size) + options->problem->extra_fields;
    const double host_needs = (fields + (backend_is_gpu ? 0 : variant->arrays)) * field * on_host +
                              (backend_is_gpu ? 0 : extra);
    const MemoryLimit limit = host_memory_limit(on_host);
    if (host_needs > limit.bytes)
        return formatted("%s needs %.3g GB of memory on the host, which %s %.3g GB; use a "
                         "smaller --size",
                         size_text(size), host_needs / 1e9, limit.set_by, limit.bytes / 1e9);
    return NULL;
}

double most_cells_that_fit(const Options *options) {
    size_t cells = (size_t)1 << 30;
    while (cells > 1 && memory_refusal(options, options->variant, (Size){cells, 1, 0}))
        cells -= cells / 10 + 1;
    return (double)cells;
}

void require_memory_for(const Options *options, Size size) {
    const char *reason = memory_refusal(options, options->variant, size);
    if (reason)
        fail(EXIT_SYSTEM, "%s", reason);
}
