#include "common/harness/modes/doubling.h"

#include "common/harness/device/device.h"
#include "common/harness/run/capacity.h"
#include "common/harness/run/report.h"
#include "common/harness/run/summary.h"

void doubling_begin(const Options *options, Size largest) {
    require_shape(options, largest);
    const char *device = device_open(options->device);
    require_memory_for(options, largest);
    report_begin(options, device);
    report_facts(
        "Chapter {chapter}, {variant}: {problem}, on the {device}{caveat}\n\n",
        FACTS(TEXT("variant", options->variant->name), TEXT("problem", options->problem->name)));
}

int doubling_run(const Options *given, const Doubling *doubling) {
    int status = EXIT_SOLVED;
    for (int grid = 0; grid < doubling->count && status == EXIT_SOLVED; grid++) {
        Options options = *given;
        options.size = doubling->sizes[grid];
        Run run = run_prepare(&options);
        doubling->solve(&run);
        if (run_has_answer(&run))
            doubling->record(doubling->context, &run);
        status = run_close(&run);
    }
    return status;
}
