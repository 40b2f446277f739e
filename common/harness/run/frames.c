#include "common/harness/run/frames.h"

#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "common/harness/base/fail.h"
#include "common/harness/formats/inputs.h"
#include "common/harness/formats/json.h"
#include "common/harness/formats/safe_file.h"
#include "common/harness/formats/utf8.h"
#include "common/harness/run/output.h"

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

static const char *without_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

Frames frames_of(const Run *run) {
    const Arguments *arguments = &run->options->arguments;
    Frames frames = {.run = run};
    for (int at = 0; at < arguments->count; at++)
        if (strcmp(arguments->given[at].name, "--output") == 0)
            frames.paths[frames.path_count++] = arguments->given[at].text;
    return frames;
}

void frames_require_room(const Frames *frames, long count) {
    double bytes = 0;
    for (int p = 0; p < frames->path_count; p++)
        bytes += (double)count * output_bytes(frames->paths[p], &frames->run->problem);
    for (int p = 0; p < frames->path_count; p++) {
        char folder[PATH_MAX + 1];
        struct statvfs disk;
        find_folder(frames->paths[p], folder);
        if (statvfs(folder, &disk) != 0)
            continue;
        const double room = (double)disk.f_bavail * (double)disk.f_frsize;
        if (bytes > room)
            fail(EXIT_USAGE,
                 "%ld snapshots would take about %.3g GB, and the disk of %s has %.3g GB free; "
                 "raise every",
                 count, bytes / 1e9, frames->paths[p], room / 1e9);
    }
}

void frames_spare_other_files(const Frames *frames, long first, long last) {
    const char *history = argument_text(&frames->run->options->arguments, "--history");
    for (int p = 0; p < frames->path_count; p++) {
        const char *path = frames->paths[p];
        for (long number = first; number <= last; number++) {
            output_spare_inputs(numbered(path, number), &frames->run->problem);
            if (history && is_same_file(history, numbered(path, number)))
                fail(EXIT_USAGE, "a snapshot and --history are both %s; rename one", history);
        }
        if (has_extension(path, ".vtk") && !is_utf8(without_folder(path)))
            fail(EXIT_USAGE,
                 "the name %s is not in UTF-8, so ParaView's list of snapshots cannot hold it; "
                 "choose another",
                 path);
        if (has_extension(path, ".vtk") && is_input(series_path(path)))
            fail(EXIT_USAGE, "%s would replace a file that this run reads; choose another --output",
                 series_path(path));
    }
}

void frames_write(Frames *frames, long number, const State *state) {
    for (int p = 0; p < frames->path_count && !frames->has_failed; p++)
        frames->has_failed =
            !output_write(numbered(frames->paths[p], number), &frames->run->problem, state,
                          frames->run->options->range);
}

// Those from before this run's start are listed if they are there.
static bool write_series(const char *path, long last, FrameTime *time_of, const void *context) {
    FILE *file = safe_file_open(series_path(path));
    if (!file)
        return false;
    Json json;
    json_begin(&json);
    json_text(&json, "file-series-version", "1.0");
    json_open(&json, "files", '[');
    for (long number = 0; number <= last; number++) {
        const char *name = numbered(path, number);
        if (access(name, F_OK) != 0)
            continue;
        json_open(&json, NULL, '{');
        json_text(&json, "name", without_folder(name));
        json_number(&json, "time", time_of(context, number));
        json_close(&json);
    }
    json_finish(&json, file);
    return safe_file_commit(file);
}

// Returns false if there is no such frame, or it must stay.
static bool set_aside(const char *path, const Problem *problem) {
    char aside[LONGEST_PATH + 4];
    for (int f = 0; f < output_file_count(path, problem->type, problem_size(problem)); f++) {
        const char *name = field_path(path, problem->type, f);
        snprintf(aside, sizeof aside, "%s.old", name);
        if (is_input(name) || rename(name, aside) != 0)
            return f > 0;
    }
    return true;
}

// A viewer would play them after ours, as if they were the rest of this run.
static void set_aside_later_ones(const char *path, const Problem *problem, long last) {
    long number = last + 1;
    while (set_aside(numbered(path, number), problem))
        number++;
    if (number > last + 1)
        print_note("%ld snapshots from %s on were an earlier run's, and now end in .old",
                   number - last - 1, numbered(path, last + 1));
}

bool frames_finish(const Frames *frames, long last, FrameTime *time_of, const void *context) {
    bool written = !frames->has_failed;
    for (int p = 0; p < frames->path_count && written; p++) {
        set_aside_later_ones(frames->paths[p], &frames->run->problem, last);
        if (has_extension(frames->paths[p], ".vtk"))
            written = write_series(frames->paths[p], last, time_of, context);
    }
    return written;
}
