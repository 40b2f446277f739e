// The one adapter between the shared command line and heat.h. Only this folder knows of flags.
#pragma once

#include "common/harness/run/run.h"
#include "common/heat/heat.h"

// The problem `file`, for a chapter that solves steady plates, and for one that solves anything.
extern const ProblemType steady_plate_file, any_problem_file;
extern const Mode refine_mode;

typedef struct {
    const char *name, *text; // of the file that is solved if none is given
    // Ends the program if the chapter cannot solve this one. NULL if it can solve any.
    void (*require_solvable)(const Description *description);
} DefaultFile;

// Call it before anything else.
void set_default_file(const DefaultFile *file);

Heat *heat_of(const Problem *problem); // NULL unless its type is one of those two

// run.c. Solves with the chosen variant, with both checks. For a problem file, it also estimates
// the discretisation error, writes the history and the snapshots, and returns false if it could
// not.
bool run_solve_file(Run *run);
