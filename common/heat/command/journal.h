// What is kept of a problem file's course in time: its history and its snapshots.
#pragma once

#include "common/harness/run/run.h"

typedef struct Journal Journal;

// Starts to watch the run. Refuses one whose files could not all be written. NULL if it is steady.
Journal *journal_open(Run *run);

// Adds the end, and finishes the files. Returns false if any could not be written.
bool journal_close(Journal *journal);
