// From the readings on several meshes to the best values, each with its uncertainty.
#pragma once

#include "common/heat/accuracy/richardson.h"
#include "common/heat/body/results.h"

// The same readings on finer and finer meshes. In time, also with the usual steps and with half
// as long ones, on one mesh.
typedef struct {
    const Readings *levels[FITTED_LEVELS];
    double spacings[FITTED_LEVELS];
    bool has_cut_cells;
    const Readings *usual_steps, *half_steps;
    double solver_share; // of each scale, that the solves may be off by
    size_t first_row;    // that is to be estimated
    bool only_degrees;
} Evidence;

Readings *estimate_from(const Evidence *evidence);

// Extrapolating each value by itself upsets the balance of the heat, and may pass a temperature
// that cannot be passed. These put both right.
void restore_balance(Readings *estimate, const Readings *finest, Unit unit);
void keep_within(Readings *estimate, Range possible);

// The figure whose uncertainty is the largest share of its scale.
typedef struct {
    double share;
    const Column *column;
    size_t row;
} Worst;

Worst worst_of(const Readings *readings);
double worst_change(const Readings *a, const Readings *b,
                    const Evidence *evidence); // as such a share

// Gives readings from any other mesh the uncertainties that follow from an estimate. Returns false
// if they differ from it in some way that no uncertainty covers.
bool judge_by(Readings *other, const Readings *estimate);

// A surface is hottest or coldest at its rim, half a cell from the middle of any face. So a grid
// may be right in all else and yet miss those extremes, which it then takes from the estimate.
void take_rims_from(Readings *own, const Readings *estimate, double accuracy);
