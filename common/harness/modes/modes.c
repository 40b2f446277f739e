#include "common/harness/modes/modes.h"

Options options_parse(int argc, char **argv, const Chapter *chapter) {
    const Mode *const modes[] = {
        &bench_mode,   &check_shapes_mode,
#ifdef RELAX_TRACE
        &trace_mode,
#endif
        chapter->mode, NULL,
    };
    return options_read(argc, argv, chapter, modes);
}
