#include "common/heat/command/snapshots.h"

#include <math.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "common/harness/base/fail.h"
#include "common/harness/formats/inputs.h"
#include "common/harness/formats/json.h"
#include "common/harness/formats/safe_file.h"
#include "common/harness/run/output.h"
#include "common/heat/reader/utf8.h"

enum { MOST_SNAPSHOTS = 10000 };
static const double SLACK = 1e-6; // of a step

static const Schedule *schedule_of(const Snapshots *snapshots) {
    return &heat_of(&snapshots->run->problem)->model->schedule;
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

// The text lasts until the next call.
static const char *numbered(const char *path, long number) {
    static char name[LONGEST_PATH];
    const char *dot = strrchr(path, '.');
    snprintf(name, sizeof name, "%.*s_%04ld%s", (int)(dot - path), path, number, dot);
    return name;
}

static const char *series_path(const char *path) {
    static char name[LONGEST_PATH];
    snprintf(name, sizeof name, "%s.series", path);
    return name;
}

static void require_room(const Snapshots *snapshots, long count) {
    double bytes = 0;
    for (int p = 0; p < snapshots->path_count; p++)
        bytes += (double)count * output_bytes(snapshots->paths[p], &snapshots->run->problem);
    for (int p = 0; p < snapshots->path_count; p++) {
        char folder[PATH_MAX + 1];
        struct statvfs disk;
        find_folder(snapshots->paths[p], folder);
        if (statvfs(folder, &disk) != 0)
            continue;
        const double room = (double)disk.f_bavail * (double)disk.f_frsize;
        if (bytes > room)
            fail(EXIT_USAGE,
                 "%ld snapshots would take about %.3g GB, and the disk of %s has %.3g GB free; "
                 "raise every",
                 count, bytes / 1e9, snapshots->paths[p], room / 1e9);
    }
}

static void spare_other_files(const Snapshots *snapshots, const char *path, long last) {
    const char *history = argument_text(&snapshots->run->options->arguments, "--history");
    for (long number = first_number(snapshots); number <= last; number++) {
        output_spare_inputs(numbered(path, number), snapshots->run->problem.type);
        if (history && is_same_file(history, numbered(path, number)))
            fail(EXIT_USAGE, "a snapshot and --history are both %s; rename one", history);
    }
    const char *slash = strrchr(path, '/');
    if (has_extension(path, ".vtk") && !is_utf8(slash ? slash + 1 : path))
        fail(EXIT_USAGE,
             "the name %s is not in UTF-8, so ParaView's list of snapshots cannot hold it; choose "
             "another",
             path);
    if (has_extension(path, ".vtk") && is_input(series_path(path)))
        fail(EXIT_USAGE, "%s would replace a file that this run reads; choose another --output",
             series_path(path));
}

Snapshots snapshots_plan(const Run *run) {
    const Heat *heat = heat_of(&run->problem);
    const Schedule *schedule = &heat->model->schedule;
    const Description *d = heat->model->description;
    const Arguments *arguments = &run->options->arguments;
    Snapshots snapshots = {.run = run, .every = fmax(schedule->every, schedule->step)};
    for (int at = 0; at < arguments->count && schedule->every > 0; at++)
        if (strcmp(arguments->given[at].name, "--output") == 0)
            snapshots.paths[snapshots.path_count++] = arguments->given[at].text;
    if (snapshots.path_count == 0)
        return snapshots;

    const long last =
        number_after(&snapshots, heat->request.steps ? heat->request.steps : schedule->steps);
    blame(d->path, d->time.entries[KEY_EVERY].line);
    if (last >= MOST_SNAPSHOTS)
        fail(EXIT_USAGE, "this would make %ld snapshots, and the limit is %d; raise every",
             last + 1, MOST_SNAPSHOTS);
    require_room(&snapshots, last + 1 - first_number(&snapshots));
    blame(NULL, 0);
    for (int p = 0; p < snapshots.path_count; p++)
        spare_other_files(&snapshots, snapshots.paths[p], last);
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
    const Problem *problem = &snapshots->run->problem;
    Heat *heat = heat_of(problem);
    if (snapshots->has_failed)
        return;
    const Solution *before = heat->shown, now = {.body = (Body *)body, .T = T};
    State shown = state_of(temperatures_on(&problem->mesh, body, T));
    heat->shown = &now;
    for (int p = 0; p < snapshots->path_count; p++)
        snapshots->has_failed |=
            !output_write(numbered(snapshots->paths[p], number_after(snapshots, steps_done)),
                          problem, &shown, snapshots->run->options->range);
    heat->shown = before;
    state_free(&shown);
}

Recording snapshots_recording(Snapshots *snapshots) {
    return snapshots->path_count ? (Recording){.snapshot_is_due = is_due,
                                               .snapshot = write_snapshot,
                                               .context = snapshots}
                                 : (Recording){0};
}

// Those from before this run's start are listed if they are there.
static bool write_series(const Snapshots *snapshots, const char *path, long last) {
    const double step = schedule_of(snapshots)->step;
    FILE *file = safe_file_open(series_path(path));
    if (!file)
        return false;
    Json json;
    json_begin(&json);
    json_text(&json, "file-series-version", "1.0");
    json_open(&json, "files", '[');
    for (long number = 0; number <= last; number++) {
        const char *name = numbered(path, number), *slash = strrchr(name, '/');
        if (access(name, F_OK) != 0)
            continue;
        json_open(&json, NULL, '{');
        json_text(&json, "name", slash ? slash + 1 : name);
        json_number(&json, "time",
                    step * fabs(ceil((double)number * snapshots->every / step - SLACK)));
        json_close(&json);
    }
    json_finish(&json, file);
    return safe_file_commit(file);
}

// A viewer would play them after ours, as if they were the rest of this run.
static void set_aside_later_ones(const char *path, long last) {
    char aside[LONGEST_PATH + 4];
    long number = last + 1;
    for (; !is_input(numbered(path, number)); number++) {
        snprintf(aside, sizeof aside, "%s.old", numbered(path, number));
        if (rename(numbered(path, number), aside) != 0)
            break;
    }
    if (number > last + 1)
        print_note("%ld snapshots from %s on were an earlier run's, and now end in .old",
                   number - last - 1, numbered(path, last + 1));
}

bool snapshots_finish(const Snapshots *snapshots, double time_reached) {
    bool written = !snapshots->has_failed;
    for (int p = 0; p < snapshots->path_count && written; p++) {
        const long last = number_at(snapshots, time_reached);
        set_aside_later_ones(snapshots->paths[p], last);
        if (has_extension(snapshots->paths[p], ".vtk"))
            written = write_series(snapshots, snapshots->paths[p], last);
    }
    return written;
}
