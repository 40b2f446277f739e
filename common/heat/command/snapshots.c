#include "common/heat/command/snapshots.h"

#include <math.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "common/harness/base/fail.h"
#include "common/harness/formats/inputs.h"
#include "common/harness/formats/safe_file.h"
#include "common/harness/run/json.h"
#include "common/harness/run/output.h"
#include "common/heat/body/body.h"

enum { MOST_SNAPSHOTS = 10000 };
static const double SLACK = 1e-6; // of a step

static const Course *course_of(const Snapshots *snapshots) {
    return network_of(&snapshots->run->problem)->course;
}

// The latest that is due after so many steps.
static long number_after(const Snapshots *snapshots, long steps_done) {
    const double time = course_time(course_of(snapshots), (double)steps_done + SLACK);
    return (long)floor(time / snapshots->every);
}

// A run that goes on from another leaves that one's last snapshot alone.
static long first_number(const Snapshots *snapshots) {
    return course_of(snapshots)->start > 0 ? number_after(snapshots, 0) + 1 : 0;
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
    if (has_extension(path, ".vtk") && is_input(series_path(path)))
        fail(EXIT_USAGE, "%s would replace a file that this run reads; choose another --output",
             series_path(path));
}

Snapshots snapshots_plan(const Run *run) {
    const Body *body = body_of(&run->problem);
    const Course *course = body->network.course;
    const Arguments *arguments = &run->options->arguments;
    Snapshots snapshots = {run, .every = fmax(body->schedule.every, course->step)};
    for (int at = 0; at < arguments->count && body->schedule.every > 0; at++)
        if (strcmp(arguments->given[at].name, "--output") == 0)
            snapshots.paths[snapshots.path_count++] = arguments->given[at].text;
    if (snapshots.path_count == 0)
        return snapshots;

    const long last = number_after(&snapshots, steps_to_take(course, &run->settings));
    blame(body->description->path, body->description->time.entries[KEY_EVERY].line);
    if (last >= MOST_SNAPSHOTS)
        fail(EXIT_USAGE, "this would make %ld snapshots, and the limit is %d; raise every",
             last + 1, MOST_SNAPSHOTS);
    require_room(&snapshots, last + 1 - first_number(&snapshots));
    blame(NULL, 0);
    for (int p = 0; p < snapshots.path_count; p++)
        spare_other_files(&snapshots, snapshots.paths[p], last);
    return snapshots;
}

bool snapshot_is_due(const Snapshots *snapshots, long steps_done) {
    if (snapshots->path_count == 0 || snapshots->has_failed)
        return false;
    if (steps_done == 0)
        return first_number(snapshots) == 0;
    return number_after(snapshots, steps_done) > number_after(snapshots, steps_done - 1);
}

void snapshot_write(Snapshots *snapshots, long steps_done, const State *state) {
    const Problem *problem = &snapshots->run->problem;
    State shown = state_copy(state);
    body_blank(problem, &shown);
    for (int p = 0; p < snapshots->path_count; p++)
        snapshots->has_failed |=
            !output_write(numbered(snapshots->paths[p], number_after(snapshots, steps_done)),
                          problem, &shown, snapshots->run->options->range);
    state_free(&shown);
}

// Those from before this run's start are listed if they are there.
static bool write_series(const Snapshots *snapshots, const char *path, long last) {
    const double step = course_of(snapshots)->step;
    FILE *file = safe_file_open(series_path(path));
    if (!file)
        return false;
    const char *comma = "";
    fputs("{\"file-series-version\": \"1.0\", \"files\": [", file);
    for (long number = 0; number <= last; number++) {
        const char *name = numbered(path, number), *slash = strrchr(name, '/');
        if (access(name, F_OK) != 0)
            continue;
        fprintf(file, "%s\n  {\"name\": ", comma);
        json_write_string(file, slash ? slash + 1 : name);
        fprintf(file, ", \"time\": %.12g}",
                step * fabs(ceil((double)number * snapshots->every / step - SLACK)));
        comma = ",";
    }
    fputs("\n]}\n", file);
    return safe_file_commit(file);
}

bool snapshots_finish(const Snapshots *snapshots, long steps_done) {
    bool written = !snapshots->has_failed;
    for (int p = 0; p < snapshots->path_count && written; p++)
        if (has_extension(snapshots->paths[p], ".vtk"))
            written =
                write_series(snapshots, snapshots->paths[p], number_after(snapshots, steps_done));
    return written;
}
