// The methods that the chapters implement, each with a plain reference in this folder.
// A reference computes in double and rounds to `real` only when it stores a value. It reads as
// serial C: ON_ALL_CORES marks the loops whose rows are independent, and changes no result.
#pragma once

#include "common/harness/solve/method.h"

extern const Method jacobi, damped_jacobi, red_black_sor;
extern const Method gauss_seidel, v_cycle, w_cycle, f_cycle, full_multigrid;
extern const Method joined_cycle, joined_full_multigrid;
extern const Method plain_stokes_sor, scaled_stokes_sor, stokes_v_cycle, stokes_f_cycle;
extern const Method diagonal_cg, multigrid_cg, algebraic_multigrid, implicit_steps;
extern const Method alternating_directions, fast_diagonalisation;
extern const Method leapfrog, sorted_leapfrog, projection_method, block_stokes;
