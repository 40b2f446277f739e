#pragma once

#include "common/harness/run/run.h"

extern const ProblemType from_file;

// Names the better solver, once a file has taken this one many iterations.
void advise_when_slow(Run *run);
