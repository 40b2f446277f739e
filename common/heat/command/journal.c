#include "common/heat/command/journal.h"

#include <stdlib.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/harness/formats/paths.h"
#include "common/harness/run/report.h"
#include "common/heat/command/from_file.h"
#include "common/heat/command/readings.h"
#include "common/heat/command/snapshots.h"

struct Journal {
    const Run *run;
    Snapshots snapshots;
    Readings readings;
};

static bool is_due(void *context, long steps_done) {
    const Journal *journal = context;
    return journal->readings.path || snapshot_is_due(&journal->snapshots, steps_done);
}

static void look(void *context, long steps_done, const State *state) {
    Journal *journal = context;
    const Problem *problem = &journal->run->problem;
    const Course *course = network_of(problem)->course;
    if (course->pin)
        course->pin(problem, state->T);
    if (journal->readings.path)
        readings_add(&journal->readings, course_time(course, (double)steps_done), problem,
                     state->T);
    if (snapshot_is_due(&journal->snapshots, steps_done))
        snapshot_write(&journal->snapshots, steps_done, state);
}

Journal *journal_open(Run *run) {
    Course *course = network_of(&run->problem)->course;
    if (!course || !is_described(&run->problem))
        return NULL;
    Journal *journal = allocate(1, sizeof *journal);
    journal->run = run;
    journal->snapshots = snapshots_plan(run);
    const char *history = argument_text(&run->options->arguments, "--history");
    if (history)
        readings_open(&journal->readings, history, &run->problem, run->state.T);
    run->monitor->keeps_history = false;
    course->watcher = (Watcher){is_due, look, journal};
    return journal;
}

static void say_how_to_go_on(const Arguments *arguments, double time) {
    for (const Argument *given = arguments->given; given < arguments->given + arguments->count;
         given++)
        if (strcmp(given->name, "--output") == 0 && has_extension(given->text, ".npy")) {
            print_note("to go on from here, add --initial %s --start-time %.15g", given->text,
                       time);
            return;
        }
    print_note(
        "stopped at time = %g. A run can be taken up again if it has an --output that is .npy",
        time);
}

bool journal_close(Journal *journal) {
    if (!journal)
        return true;
    const Run *run = journal->run;
    Course *course = network_of(&run->problem)->course;
    bool written = true;
    if (run_has_answer(run)) {
        look(journal, course->steps_done, &run->state);
        written = snapshots_finish(&journal->snapshots, course->steps_done);
        written &= !journal->readings.path || readings_write(&journal->readings);
    }
    if (run_has_answer(run) && run->result.verdict == INTERRUPTED &&
        course->steps_done < course->steps)
        say_how_to_go_on(&run->options->arguments, course_time(course, (double)course->steps_done));
    course->watcher = (Watcher){0};
    readings_free(&journal->readings);
    free(journal);
    return written;
}
