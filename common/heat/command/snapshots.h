// Snapshots: each --output NAME.EXT again as NAME_0000.EXT, NAME_0001.EXT and so on.
// Number n is taken at the end of the first step to reach n times `every`.
#pragma once

#include "common/heat/command/problem_file.h"

typedef struct {
    const Run *run;
    const char *paths[MAX_ARGUMENTS];
    int path_count; // 0 if none are wanted
    double every;   // at least a step
    bool has_failed;
} Snapshots;

// Refuses a run whose snapshots would be too many, would fill the disk or would replace an input.
Snapshots snapshots_plan(const Run *run);

Recording snapshots_recording(Snapshots *snapshots);

// Writes NAME.vtk.series, which gives ParaView their times. Any later snapshots that an earlier run
// left get .old after their names. Returns false if any file has failed.
bool snapshots_finish(const Snapshots *snapshots, double time_reached);
