#pragma once

#include "common/harness/run/run.h"

// Goes on from a solve that has met its tolerance, until each result is as sure as is promised.
// In time, that is the last stage. A problem that no file describes is left alone.
void improve_answer(Run *run);
