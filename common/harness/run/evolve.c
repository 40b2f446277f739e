// A run of a problem that evolves: its frames, its history, and why it fell short.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/harness/formats/safe_file.h"
#include "common/harness/problems/evolution.h"
#include "common/harness/run/frames.h"

// How many frames there will be is not known at the start, so each is tried as it comes.
static void write_frame(void *context, long steps_done, const State *state) {
    Frames *frames = context;
    const long number = steps_done / frames->run->problem.evolution->every;
    if (number == MOST_FRAMES)
        print_error("the film ends here, at its limit of %d frames; raise --every", MOST_FRAMES);
    frames->has_failed |= number >= MOST_FRAMES;
    frames_write(frames, number, state);
}

static double time_of_frame(const void *context, long number) {
    const Evolution *evolution = context;
    return time_after_steps(evolution, (size_t)(number * evolution->every));
}

static bool write_moments(const char *path, const Evolution *evolution) {
    FILE *file = safe_file_open(path);
    if (!file)
        return false;
    int count = 0;
    fprintf(file, "time");
    for (; count < MOST_QUANTITIES && evolution->names[count]; count++)
        fprintf(file, ",%s", evolution->names[count]);
    for (size_t m = 0; m < evolution->count; m++) {
        fprintf(file, "\n%.15g", evolution->moments[m].time);
        for (int q = 0; q < count; q++)
            fprintf(file, ",%.17g", evolution->moments[m].quantities[q]);
    }
    fprintf(file, "\n");
    return safe_file_commit(file);
}

static const char *shortfall_of(const Run *run) {
    const Evolution *evolution = run->problem.evolution;
    const Verdict verdict = run->result.verdict;
    if (verdict == CAPPED && end_time(&run->problem, &run->settings) < INFINITY)
        return formatted("%ld steps reached only time %g, of %g; raise --max-iterations",
                         run->result.iterations, time_after_steps(evolution, evolution->count),
                         evolution->end);
    const bool is_restless = verdict == STALLED && run->result.measure > run->floor;
    return evolution->explain && (verdict == DIVERGED || is_restless)
               ? evolution->explain(&run->problem, verdict)
               : NULL;
}

int run_evolve(Run *run) {
    Evolution *evolution = run->problem.evolution;
    Frames frames = evolution->every ? frames_of(run) : (Frames){0};
    if (evolution->every)
        frames_spare_other_files(&frames, 0, MOST_FRAMES - 1);
    run->monitor->keeps_history = false;
    if (!check_kernels(run))
        return run_finish(run);

    evolution->show = write_frame;
    evolution->context = &frames;
    if (frame_is_due(&run->result, &run->problem))
        show_frame(&run->problem, 0, &run->state);
    run->result = run->options->variant->solve(&run->problem, &run->settings, &run->state);
    check_answer(run);
    char *shortfall = shortfall_of(run) ? strdup(shortfall_of(run)) : NULL;
    run->shortfall = shortfall;

    const char *history = argument_text(&run->options->arguments, "--history");
    bool written = !history || write_moments(history, evolution);
    if (evolution->every) {
        const long steps = run->result.iterations - (run->result.verdict == DIVERGED);
        written &= frames_finish(&frames, steps / evolution->every, time_of_frame, evolution);
    }
    const int status = run_finish(run);
    free(shortfall);
    return written ? status : EXIT_SYSTEM;
}
