// What the driver notes of an answer while it runs: its traffic, or its time. The build chooses.
#pragma once

#include <stdio.h>

void watch_start(void);
void watch_stop(FILE *notes); // writes lines of a name and a number
