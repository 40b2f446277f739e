// A line on a terminal that says what the program is doing, once a step has taken over a second.
#pragma once

#include <stdbool.h>

bool progress_is_wanted(void); // whether anyone is there to see it

// Starts a step, or with NULL ends the last. Do that before printing anything.
void progress_step(const char *name);

// Adds to the line how far the step has got.
void progress_detail(const char *text);

// Takes the line away to make room for a message. It comes back after another second.
void progress_wipe(void);
