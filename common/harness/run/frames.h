// The frames of a film: each --output NAME.EXT again as NAME_0000.EXT, NAME_0001.EXT and so on.
#pragma once

#include "common/harness/run/run.h"

enum { MOST_FRAMES = 10000 };

typedef struct {
    const Run *run;
    const char *paths[MAX_ARGUMENTS];
    int path_count;
    bool has_failed; // a file could not be written, and no more will be tried
} Frames;

Frames frames_of(const Run *run);

// Refuses so many frames if they would fill the disk.
void frames_require_room(const Frames *frames, long count);

// Refuses frames that would replace an input or the history, or whose names ParaView cannot be
// told.
void frames_spare_other_files(const Frames *frames, long first, long last);

void frames_write(Frames *frames, long number, const State *state);

// Writes NAME.vtk.series, which gives ParaView their times. Any later frames that an earlier run
// left get .old after their names. Returns false if any file has failed.
typedef double FrameTime(const void *context, long number);
bool frames_finish(const Frames *frames, long last, FrameTime *time_of, const void *context);
