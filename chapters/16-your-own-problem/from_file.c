// `file`: the problem that a file describes.
#include "from_file.h"

#include "common/harness/base/fail.h"
#include "common/heat/command/from_file.h"

extern const char nafems_t4[]; // chapter.mk builds it in, from examples/

static const Description *description_for(const Arguments *arguments) {
    const Description *d = description_given(arguments, "nafems-t4.ini", nafems_t4);
    if (dimensions_of(d) == 3 || is_in_time(d))
        fail(EXIT_USAGE,
             "%s is %s, and this chapter is steady and 2D; give it to ./chapter23/run, which is "
             "installed as relax",
             d->path, is_in_time(d) ? "a problem in time" : "in three dimensions");
    return d;
}

static Size size_given(const Arguments *arguments) {
    return size_described(description_for(arguments), arguments);
}

static void define(Problem *problem, const Arguments *arguments) {
    define_described(problem, description_for(arguments), arguments);
}

static const Flag flags[] = {THE_FILE_FLAG, {0}};

const ProblemType from_file = {
    DESCRIBED_BY_A_FILE,
    .summary = "steady conduction as a file describes it; without one, the NAFEMS T4 benchmark",
    .flags = flags,
    .default_size = size_given,
    .size_for_flag = size_given,
    .extra_fields = NETWORK_FIELDS + 2,
    .define = define,
};

enum { MANY_ITERATIONS = 200 };

static bool advise_once(void *context, const Result *result) {
    static bool has_advised;
    if (!has_advised && result->iterations >= MANY_ITERATIONS) {
        has_advised = true;
        print_note("%d iterations so far. ./chapter23/run, installed as relax, takes the same "
                   "file, and its multigrid suits such materials better",
                   MANY_ITERATIONS);
    }
    const Observer monitor = monitor_observer(context);
    return monitor.notify(monitor.context, result);
}

void advise_when_slow(Run *run) {
    if (is_described(&run->problem) && !option_given(run->options, "--variant") &&
        run->settings.tolerance != NO_TOLERANCE)
        run->settings.observer = (Observer){advise_once, run->monitor};
}
