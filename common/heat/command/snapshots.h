// Snapshots, which are the frames of a problem file. Number n is taken at the end of the first step
// to reach n times `every`.
#pragma once

#include "common/harness/run/frames.h"
#include "common/heat/command/problem_file.h"

typedef struct {
    Frames frames; // with no paths, if none are wanted
    double every;  // at least a step
} Snapshots;

// Refuses a run whose snapshots would be too many, would fill the disk or would replace an input.
Snapshots snapshots_plan(const Run *run);

Recording snapshots_recording(Snapshots *snapshots);

// Returns false if any file has failed.
bool snapshots_finish(const Snapshots *snapshots, double time_reached);
