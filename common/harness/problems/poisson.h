// Poisson's equation, laplacian(u) = f, on a square grid of points.
#pragma once

#include "common/harness/problems/problem.h"

extern const ProblemType sine, bump, duct, random_source;

// For the problems' own use. Makes a source of zeros on a square of this side, with u = 0 on the
// edges.
void poisson_define(Problem *problem, double length);
Values poisson_values(const Problem *problem, const State *state);

// Measures the residual in the 2-norm, relative to its value when every unknown is zero. Call it
// once the source and the edges are set.
void use_relative_residual(Problem *problem);

// The stopping measure, given the sum of |r| or r^2, as the problem's norm asks, over the grid.
double residual_measure(const Problem *problem, double sum);
