// What the multigrid methods have in common.
#pragma once

#include "common/harness/solve/method.h"

void cycle_defaults(Settings *settings, long pre, long post, double omega, double tolerance);
void cycle_stall_rule(Settings *settings, double floor);
double cycle_roundings(const Problem *problem, const Settings *settings, long iterations);
