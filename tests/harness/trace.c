// make traceNN, against counts that can be made by hand.
#include "tests/support/answers.h"

static Outcome trace(const char *chapter, const char *arguments) {
    const Outcome outcome = shell("\"$ROOT\"/build/cpu-trace/chapter%s/run-float --trace --json %s",
                                  chapter, arguments);
    expect_status(outcome, 0);
    return outcome;
}

// An aligned warp of floats fills 4 sectors, and one that is shifted by a column touches 5. With
// 254 inner columns, the first and last of a row's 8 warps are one lane short.
Test(trace, coalesced_loads_take_four_or_five_sectors) {
    const Outcome outcome = trace("03", "--variant coalesced --size 256");
    expect_near(outcome, "sectors_per_load", (2 * 4 + 2 * (7 * 5 + 4) / 8.0) / 4, 1e-12);
    expect_near(outcome, "sectors_per_store", 4, 0);
    expect_near(outcome, "bytes_distinct_per_cell", 4.0 * 256 * (256 + 254) / (254 * 254), 1e-12);
}

Test(trace, strided_loads_take_a_sector_a_lane) {
    const Outcome outcome = trace("03", "--variant strided --size 256");
    expect_near(outcome, "sectors_per_load", 254 / 8.0, 1e-12);
    expect_near(outcome, "bytes_asked_per_cell", 5 * 32, 1e-12);
}

Test(trace, a_vector_is_one_request) {
    expect_near(trace("03", "--variant vector --size 256"), "sectors_per_store", 16, 0);
}

Test(trace, masking_idles_half_the_threads_and_wastes_half_the_bytes) {
    const Outcome masked = trace("04", "--size 256"),
                  split = trace("05", "--variant split-all --size 256");
    expect_near(masked, "working_share", 0.5, 0);
    expect_near(masked, "bytes_distinct_per_cell", 16 * 4, 0);
    expect_near(split, "working_share", 1, 0);
    expect_near(split, "bytes_distinct_per_cell", 9 * 4, 0);
}
