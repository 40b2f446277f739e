// How far an answer is from the exact solution of its network.
#pragma once

#include "common/heat/body/body.h"

// residual.c. An answer is T plus the body's remainder. The caller frees its residual.
Field wide_residual(const Problem *problem, Field T);
void add_correction(Problem *problem, Field T, Field correction);

// drain.c: the largest temperature that this heat would cause, if it could flow only towards the
// known temperatures. With fewer ways out, that is seldom less than the truth, and often far more.
double rise_to_drain(const Network *net, Field heat);

// accuracy.c
Uncertainty uncertainty_of(const Problem *problem, Field residual);
// How many times too large the body's is, for the least sure result. Up to 1, all are as promised.
double shortfall_of(const Problem *problem, Field T);
const char *body_doubt(const Problem *problem, const State *state);
