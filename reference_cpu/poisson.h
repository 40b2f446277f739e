// The operations on one grid that solve laplacian(u) = f, and those between two grids.
// `h2` is the square of the spacing. An f without values is zero. Each changes interior points
// only.
#pragma once

#include "common/harness/problems/poisson.h"
#include "common/harness/solve/method.h"

// gauss_seidel.c
void sweep_lexicographic(Field u, Field f, double h2, double omega);
void sweep_red_black(Field u, Field f, double h2, double omega);

// residual.c
double residual_at(Field u, Field f, double h2, size_t j, size_t i);
void compute_residual(Field r, Field u, Field f, double h2);
double residual_sum(Field u, Field f, double h2, int power); // of |r| or r^2
const char *residual_name(const Problem *problem);
double residual_floor_of_problem(const Problem *problem); // with its largest value everywhere
Gauge residual_of_state, residual_rounding_floor;

// transfer.c. A coarse grid has every other point of the fine one.
void restrict_full_weighting(Field coarse, Field fine);
void prolong_and_add(Field fine, Field coarse); // bilinear
void interpolate_cubic(Field fine, Field coarse);
void inject_edges(Field coarse, Field fine); // the exception: it changes the edges only

extern const SizeRule halving_sizes;
