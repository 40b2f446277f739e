#include "common/heat/command/snapshots.h"

#include <math.h>

#include "common/harness/base/fail.h"

static const double SLACK = 1e-6; // of a step

static const Schedule *schedule_of(const Snapshots *snapshots) {
    return &heat_of(&snapshots->frames.run->problem)->model->schedule;
}

// The latest that is due at a time.
static long number_at(const Snapshots *snapshots, double time) {
    return (long)floor((time + SLACK * schedule_of(snapshots)->step) / snapshots->every);
}

static long number_after(const Snapshots *snapshots, long steps_done) {
    return number_at(snapshots, schedule_time(schedule_of(snapshots), steps_done));
}

// A run that goes on from another leaves that one's last snapshot alone.
static long first_number(const Snapshots *snapshots) {
    return schedule_of(snapshots)->start > 0 ? number_after(snapshots, 0) + 1 : 0;
}

Snapshots snapshots_plan(const Run *run) {
    const Heat *heat = heat_of(&run->problem);
    const Schedule *schedule = &heat->model->schedule;
    const Description *d = heat->model->description;
    const Snapshots snapshots = {.frames = schedule->every > 0 ? frames_of(run) : (Frames){run},
                                 .every = fmax(schedule->every, schedule->step)};
    if (snapshots.frames.path_count == 0)
        return snapshots;

    const long last =
        number_after(&snapshots, heat->request.steps ? heat->request.steps : schedule->steps);
    blame(d->path, d->time.entries[KEY_EVERY].line);
    if (last >= MOST_FRAMES)
        fail(EXIT_USAGE, "this would make %ld snapshots, and the limit is %d; raise every",
             last + 1, MOST_FRAMES);
    frames_require_room(&snapshots.frames, last + 1 - first_number(&snapshots));
    blame(NULL, 0);
    frames_spare_other_files(&snapshots.frames, first_number(&snapshots), last);
    return snapshots;
}

static bool is_due(void *context, long steps_done) {
    const Snapshots *snapshots = context;
    if (steps_done == 0)
        return first_number(snapshots) == 0;
    return number_after(snapshots, steps_done) > number_after(snapshots, steps_done - 1);
}

// The outputs ask the problem for what only a viewer shows, so it must be showing this solution.
static void write_snapshot(void *context, long steps_done, const Body *body, Field T) {
    Snapshots *snapshots = context;
    const Problem *problem = &snapshots->frames.run->problem;
    Heat *heat = heat_of(problem);
    if (snapshots->frames.has_failed)
        return;
    const Solution *before = heat->shown, now = {.body = (Body *)body, .T = T};
    State shown = state_of(temperatures_on(&problem->mesh, body, T));
    heat->shown = &now;
    frames_write(&snapshots->frames, number_after(snapshots, steps_done), &shown);
    heat->shown = before;
    state_free(&shown);
}

Recording snapshots_recording(Snapshots *snapshots) {
    return snapshots->frames.path_count ? (Recording){.snapshot_is_due = is_due,
                                                      .snapshot = write_snapshot,
                                                      .context = snapshots}
                                        : (Recording){0};
}

static double time_of(const void *context, long number) {
    const Snapshots *snapshots = context;
    const double step = schedule_of(snapshots)->step;
    return step * fabs(ceil((double)number * snapshots->every / step - SLACK));
}

bool snapshots_finish(const Snapshots *snapshots, double time_reached) {
    return frames_finish(&snapshots->frames, number_at(snapshots, time_reached), time_of,
                         snapshots);
}
