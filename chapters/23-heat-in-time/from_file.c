// `file`: the problem that a file describes, with any of its keys.
#include "common/heat/command/from_file.h"

extern const char nafems_t3[]; // chapter.mk builds it in, from examples/

static const Description *description_for(const Arguments *arguments) {
    return description_given(arguments, "nafems-t3.ini", nafems_t3);
}

static Size size_given(const Arguments *arguments) {
    return size_described(description_for(arguments), arguments);
}

static void define(Problem *problem, const Arguments *arguments) {
    define_described(problem, description_for(arguments), arguments);
}

static const Flag flags[] = {
    THE_FILE_FLAG,
    SLICE_FLAG,
    {"--step", "SECONDS", "the step in time, in place of the file's"},
    {"--start-time", "SECONDS", "the time that --initial is for, to go on from an earlier run"},
    {0},
};

const ProblemType from_file = {
    DESCRIBED_BY_A_FILE,
    .summary = "conduction as a file describes it; without one, the NAFEMS T3 benchmark",
    .flags = flags,
    .default_size = size_given,
    .size_for_flag = size_given,
    .extra_fields = NETWORK_FIELDS,
    .define = define,
    .may_be_volume = true,
};
